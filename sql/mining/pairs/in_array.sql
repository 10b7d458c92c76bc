-- Count in an array of {{ slots }} slots. The % shows the planner its bounds.
SELECT pair % {{ slots }} AS slot, {{ total }} AS total
FROM (
{{ each }}
) AS pairs
GROUP BY slot
HAVING total >= {{ least }}
