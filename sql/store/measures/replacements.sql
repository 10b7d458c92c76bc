SELECT item_id, xor(item.itemset_key, ancestor.itemset_key) AS change, 0 AS lost
FROM {{ ancestors }}
JOIN {{ itemsets }} AS item ON item.itemset_id = item_id
JOIN {{ itemsets }} AS ancestor ON ancestor.itemset_id = ancestor_id
