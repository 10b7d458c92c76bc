-- The frequent items that a cart holds if it holds an item: that item, and its ancestors.
SELECT known.segment_id, {{ item }} AS item, known.item_id
FROM {{ items }} AS known
UNION ALL
SELECT known.segment_id, {{ item }}, link.ancestor_id
FROM {{ items }} AS known
JOIN {{ ancestors }} AS link ON link.item_id = known.item_id
{{ rare }}
