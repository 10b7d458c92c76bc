-- The extremes of a column, and cut points at equal steps between its finite ones.
-- A cut is rounded to a thousandth of a step or so, so that its label is short and still true.
SELECT low, high, list_transform(
    range(1, {{ count }}),
    lambda n: round(first + n * step, 2 - floor(log10(step))::INTEGER)
)
FROM (
    SELECT min(x) AS low, max(x) AS high, min(x) FILTER (isfinite(x)) AS first,
        nullif(max(x) FILTER (isfinite(x)) / {{ count }} - first / {{ count }}, 0) AS step
    FROM (SELECT {{ x }} AS x FROM {{ rows }})
)
