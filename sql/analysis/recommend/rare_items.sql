-- An item may be rare though its ancestors are frequent. An excluded one brings none of them.
UNION ALL
SELECT known.segment_id, {{ item }}, known.item_id
FROM (
    SELECT item, ancestor
    FROM (SELECT item, CAST(item AS VARCHAR) AS label, ancestor FROM {{ lineage }} AS link) AS named
    WHERE NOT {{ excluded }}
) AS lineage
JOIN {{ items }} AS known ON {{ known }} = {{ ancestor }}
