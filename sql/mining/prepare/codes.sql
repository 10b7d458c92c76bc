-- Number the items, rarest first, which keeps the self-join's groups small. Lines are cheaper to
-- count than baskets, and good enough for an order. NULL and excluded items get no code.
SELECT
    segment,
    CAST(dense_rank() OVER (ORDER BY segment ASC NULLS LAST) - 1 AS INTEGER) AS segment_id,
    item,
    label,
    CASE WHEN item IS NOT NULL AND NOT ({{ excluded }}) THEN CAST(
        row_number() OVER (ORDER BY segment ASC NULLS LAST, line_count ASC, {{ item_order }}) AS INTEGER
    ) END AS code,
    line_count,
    lines_without_tid
FROM (
    SELECT counted.*, {{ label }} AS label
    FROM (
        SELECT
            {{ segment }} AS segment,
            item,
            count({{ tid }}) AS line_count,
            count(*) - count({{ tid }}) AS lines_without_tid
        FROM {{ lines }} AS line
        GROUP BY {{ group }}
    ) AS counted
    {{ join_labels }}
) AS labelled
