-- An ancestor stands for the lines of all its descendants.
SELECT ancestor.item_id, ancestor.code, descendant.code
FROM {{ items }} AS ancestor
JOIN {{ lineage }} AS lineage ON lineage.ancestor = ancestor.item
JOIN {{ codes }} AS descendant
    ON descendant.item = lineage.item AND descendant.segment_id = ancestor.segment_id
