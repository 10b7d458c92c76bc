-- Rules with one item on the right. A rule's id is its itemset's base plus a bit for the place
-- of each item that it has on the right.
SELECT
    id_base + (CAST(1 AS BIGINT) << CAST(place AS INTEGER)) AS rule_id,
    itemset_id, subset_id AS antecedent_id, item_id AS consequent_id, segment_id,
    size - 1 AS antecedent_size, 1 AS consequent_size,
    support_count, subset_count AS antecedent_support_count, item_count AS consequent_support_count,
    baskets, CAST(place AS INTEGER) AS place, item_key AS consequent_key
FROM {{ links }} AS link
WHERE {{ confident }}
    {{ wanted }}
