-- The first malformed row. A line of nothing but spaces and separators is merely blank.
SELECT line, error_type::VARCHAR
FROM temp.{{ rejects }}
WHERE NOT regexp_full_match(csv_line, {{ blank }})
ORDER BY line, error_type
LIMIT 1
