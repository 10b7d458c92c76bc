-- The greatest weight, and how many rows the owner of a typical row has.
SELECT max(heaviest), sum(CAST(owned AS DOUBLE) * owned) / sum(owned)
FROM (SELECT max(weight) AS heaviest, count(*) AS owned FROM {{ groups }} AS merged GROUP BY owner) AS owners
