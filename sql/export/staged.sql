-- The rows that a server sent as text, with the types that they had there.
SELECT {{ columns }}
FROM read_json({{ path }}, format = 'newline_delimited', columns = struct_pack({{ texts }}))
