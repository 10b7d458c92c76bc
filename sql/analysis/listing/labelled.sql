-- Itemsets, with the labels of their items as text.
SELECT shown.*, array_to_string(itemset.labels, ', ') AS items_text
FROM {{ view }} AS shown
JOIN {{ itemsets }} AS itemset ON itemset.itemset_id = shown.itemset_id
