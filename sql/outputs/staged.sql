-- The rows that a server sent, with the types that they had there.
SELECT * FROM read_json({path}, format = 'newline_delimited', columns = struct_pack({types}))
