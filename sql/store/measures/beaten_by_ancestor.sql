-- The rules that do not beat one whose antecedent holds an ancestor in place of an item.
SELECT rule_id
FROM (
    {{ comparisons }}
) AS tables
WHERE CAST(a AS HUGEINT) * CAST(total AS HUGEINT)
    <= CAST(a + b AS HUGEINT) * CAST(a + c AS HUGEINT)
