-- An item's label is the commonest of its names, trimmed.
SELECT item, label
FROM (
    SELECT item, label, row_number() OVER (PARTITION BY item ORDER BY uses DESC, label ASC) AS place
    FROM (
        SELECT item, trim(label) AS label, sum(uses) AS uses
        FROM (SELECT item, label, count(*) AS uses FROM {{ lines }} AS line GROUP BY item, label) AS raw
        WHERE trim(label) <> ''
        GROUP BY item, trim(label)
    ) AS named
) AS ranked
WHERE place = 1
