-- Rules, each with one side taken as its antecedent. An itemset's key is the xor of its items'.
SELECT
    rule.*,
    side.item_ids,
    side.support_count AS side_count,
    side.size AS side_size,
    whole.size - side.size AS other_size,
    side.itemset_key AS side_key,
    xor(whole.itemset_key, side.itemset_key) AS other_key
FROM {{ rules }} AS rule
JOIN {{ itemsets }} AS side ON side.itemset_id = {{ side }}
JOIN {{ itemsets }} AS whole ON whole.itemset_id = rule.itemset_id
