-- L1, in the form that every level has. The items of a segment share a prefix: the empty set.
SELECT
    item_id AS id, 1 AS size, -segment_id AS prefix_id, code, segment_id, min_count, support_count,
    support_count < baskets AS is_generator,
    CAST('0x' || substring(md5(CAST(item AS VARCHAR)), 1, 15) AS BIGINT) AS itemset_key,
    [item_id] AS item_ids, [-segment_id] AS subset_ids
FROM {items}
