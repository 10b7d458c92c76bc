-- Count in a hash table.
SELECT code1, code2, CAST({{ total }} AS BIGINT) AS support_count
FROM (
{{ each }}
) AS pairs
{{ screen }}
GROUP BY code1, code2
HAVING support_count >= {{ least }}
