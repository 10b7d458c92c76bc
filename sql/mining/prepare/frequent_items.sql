-- Pass 1: the frequent items. Their ids follow their values, so a list of ids sorts as its items.
-- They are L1 too, with the columns of every level. Their prefix is their segment's empty set.
SELECT
    *, item_id AS id, 1 AS size, -segment_id AS prefix_id, support_count < baskets AS is_generator,
    CAST('0x' || substring(md5(CAST(item AS VARCHAR)), 1, 15) AS BIGINT) AS itemset_key,
    [item_id] AS item_ids, [-segment_id] AS subset_ids
FROM (
    SELECT
        CAST(row_number() OVER (ORDER BY segment_id ASC, {{ item_order }}) AS INTEGER) AS item_id,
        code, segment_id, coded.segment, item, label, support_count, baskets, min_count
    FROM {{ codes }} AS coded
    JOIN {{ supports }} AS counted USING (code)
    JOIN {{ segments }} AS segments USING (segment_id)
    WHERE support_count >= min_count
        {{ wanted }}
) AS frequent
