-- A rule's contingency table within the baskets that hold a simpler antecedent.
SELECT
    step.*,
    coalesce(side.size, 0) AS simpler_size,
    CAST(coalesce(side.support_count, step.baskets) AS DOUBLE) AS total,
    CAST(step.support_count AS DOUBLE) AS a,
    CAST(step.antecedent_support_count - step.support_count AS DOUBLE) AS b,
    CAST(whole.support_count - step.support_count AS DOUBLE) AS c
FROM (
    {steps}
) AS step
JOIN {itemsets} AS whole ON whole.itemset_id = simpler_itemset_id
LEFT JOIN {itemsets} AS side ON side.itemset_id = simpler_antecedent_id
