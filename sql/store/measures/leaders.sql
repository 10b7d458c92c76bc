-- The best rule of each itemset, best first.
SELECT rule_id
FROM (
    SELECT *, row_number() OVER (PARTITION BY itemset_id ORDER BY {{ order }}) AS place
    FROM {{ rules }} AS rule
) AS ranked
WHERE place = 1
ORDER BY {{ order }}
LIMIT {{ count }}
