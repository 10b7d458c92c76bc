-- The first cell of a one-hot table that says neither yes nor no.
SELECT _armine_row, mark.place, mark.cell::VARCHAR
FROM (SELECT _armine_row, unnest(_armine_marks) AS mark FROM {{ marks }})
WHERE mark.ticked IS NULL
ORDER BY 1, 2
LIMIT 1
