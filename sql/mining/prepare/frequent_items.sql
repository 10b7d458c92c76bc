-- Pass 1: the frequent items. Their ids follow their values, so a list of ids sorts as its items.
SELECT
    CAST(row_number() OVER (ORDER BY segment_id ASC, {item_order}) AS INTEGER) AS item_id,
    code, segment_id, coded.segment, item, label, support_count, baskets, min_count
FROM {codes} AS coded
JOIN {supports} AS counted USING (code)
JOIN {segments} AS segments USING (segment_id)
WHERE support_count >= min_count
    {wanted}
