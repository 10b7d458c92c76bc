SELECT itemset_id AS item_id, itemset_key AS change, 1 AS lost FROM {{ itemsets }} WHERE size = 1
