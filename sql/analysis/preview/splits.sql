-- Each itemset with each size of consequent. A row stands for `splits` of its rules: where one
-- item is on a side of its own, each item has a turn, and otherwise one rule stands for all.
SELECT itemset.size, id, rung, support_count, codes, right_size, turn, splits,
    new_weight * splits AS weight
FROM {{ itemsets }} AS itemset
JOIN (VALUES {{ turns }}) AS turns (size, right_size, turn, splits) ON turns.size = itemset.size
