-- Each rule with its contingency table and the measures of the catalogue.
SELECT
    rule_id, itemset_id, antecedent_id, consequent_id, segment_id, antecedent_size, consequent_size,
    support_count, antecedent_support_count, consequent_support_count, baskets,
    {{ columns }},
    {{ redundant }} AS redundant
FROM (
    {{ tables }}
) AS tables
