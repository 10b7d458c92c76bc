-- The frequent items.
SELECT
    known.item AS item,
    known.label AS label,
    known.support_count AS support_count,
    CAST(known.support_count AS DOUBLE) / segments.baskets AS support
    {{ more_columns }}
FROM {{ items }} AS known
JOIN {{ segments }} AS segments ON segments.segment_id = known.segment_id
