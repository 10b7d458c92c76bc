-- No item stands beside its own ancestor. Only the two last items have not met before.
WHERE NOT EXISTS (
    SELECT 1 FROM {{ ancestors }} AS related WHERE related.code1 = p.code AND related.code2 = q.code
)
