-- One step down the prefix tree: the baskets that hold each prefix of a candidate.
SELECT itemset.id, parent.basket, parent.weight
FROM {{ level }} AS itemset
JOIN {{ cover }} AS parent ON parent.id = itemset.prefix_id
JOIN {{ base }} AS last_item ON last_item.basket = parent.basket AND last_item.code = itemset.code
WHERE itemset.id IN (SELECT prefix_id FROM {{ candidates }} WHERE is_open)
