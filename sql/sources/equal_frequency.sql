-- The extremes of a column, and cut points that share its rows out as evenly as ties allow.
-- Each cut is the value with nearest to n / count of the rows below it. Where most rows hold
-- one value, several cuts fall together beside it, and that value gets a range to itself.
WITH tally AS MATERIALIZED (
    SELECT x, sum(rows) OVER (ORDER BY x) - rows AS below, sum(rows) OVER () AS total
    FROM (SELECT x, count(*) AS rows FROM (SELECT {{ x }} AS x FROM {{ rows }}) WHERE x IS NOT NULL GROUP BY x)
),
cuts AS (
    SELECT arg_min(x, (abs(below * {{ count }} - n * total), x)) AS cut
    FROM tally, range(1, {{ count }}) AS steps(n)
    WHERE below > 0 AND isfinite(x)
    GROUP BY n
)
SELECT min(x), max(x), (SELECT list(cut) FROM cuts) FROM tally
