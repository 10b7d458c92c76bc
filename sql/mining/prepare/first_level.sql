-- L1, in the form that every level has. The items of a segment share a prefix: the empty set.
SELECT
    item_id AS id, -segment_id AS prefix_id, code, segment_id, min_count, support_count,
    support_count < baskets AS is_generator, item_key, item_key AS itemset_key,
    item_id AS item1, 0 AS subset1
FROM {items}
