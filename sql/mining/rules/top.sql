-- Each segment's K-th highest leverage, times N squared so that it is a whole number.
SELECT segment_id, excess AS least_excess
FROM (
    SELECT segment_id, excess, row_number() OVER (PARTITION BY segment_id ORDER BY excess DESC) AS place
    FROM (SELECT segment_id, {{ excess }} AS excess FROM {{ rules }} AS rule) AS scored
) AS ranked
WHERE place = {{ top }}
