-- The lines of the carts, each in the segment whose rules it follows.
SELECT {{ tids }}, segments.segment_id, line.item
FROM {{ lines }} AS line
JOIN {{ segments }} AS segments ON {{ in_segment }}
WHERE {{ has_tid }}
