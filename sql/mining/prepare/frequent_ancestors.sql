-- Which frequent items are ancestors of which.
SELECT
    child.item_id, parent.item_id AS ancestor_id,
    least(child.code, parent.code) AS code1, greatest(child.code, parent.code) AS code2
FROM {{ lineage }} AS lineage
JOIN {{ items }} AS child ON child.item = lineage.item
JOIN {{ items }} AS parent ON parent.item = lineage.ancestor AND parent.segment_id = child.segment_id
