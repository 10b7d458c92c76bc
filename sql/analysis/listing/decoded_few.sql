-- An engine computes every column before it keeps the top rows, so rules are chosen by their
-- ids, and only then given their items and text.
WITH _armine_chosen AS (
    SELECT rule.*{{ further }}
    FROM {{ rules }} AS rule
    JOIN (
{{ chosen }}
    ) AS chosen ON chosen.rule_id = rule.rule_id
)
SELECT {{ columns }}
FROM (
{{ decoded }}
) AS listed
ORDER BY {{ order }}
