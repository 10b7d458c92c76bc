-- The columns of mlxtend's association_rules, with its values where a measure is 0/0.
SELECT
    antecedent AS antecedents,
    consequent AS consequents,
    CAST(antecedent_support_count AS DOUBLE) / baskets AS "antecedent support",
    CAST(consequent_support_count AS DOUBLE) / baskets AS "consequent support",
    support,
    confidence,
    lift,
    CAST(1 AS DOUBLE) AS representativity,
    leverage,
    coalesce(conviction, CAST('Infinity' AS DOUBLE)) AS conviction,
    coalesce(zhangs_metric, 0) AS zhangs_metric,
    jaccard,
    coalesce(certainty, 0) AS certainty,
    kulczynski
    {{ segment }}
FROM (
{{ rules }}
) AS rule
ORDER BY rule_id ASC
