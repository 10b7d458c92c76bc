-- The itemsets that hold an item that passes a test.
SELECT member.itemset_id
FROM (SELECT itemset_id, unnest(item_ids) AS item_id FROM {{ itemsets }}) AS member
WHERE member.item_id IN (SELECT item_id FROM {{ items }} AS known WHERE {{ test }})
