-- The probability of the tables beyond (a, b, c, d), in which a and d grow, over that of the table
-- itself. It is summed from the far end by Horner's rule. The terms fall, so the sum starts where
-- they end or, at their first rate or by their spread, have fallen under 1e-14.
-- The ratios come first because DuckDB 1.4 mixes up rows in a list_reduce that reads columns.
list_reduce(list_transform(
    CAST(range(CAST(least(
        {{ b }},
        {{ c }},
        1e0 + 33e0 / ln(({{ a }} + 1e0) * ({{ d }} + 1e0) / ({{ b }} * {{ c }} + 1e-9)),
        14e0 + 8.5e0 * deviation
    ) AS BIGINT), 0, -1) AS DOUBLE[]),
    lambda j: ({{ b }} + 1e0 - j) * ({{ c }} + 1e0 - j) / (({{ a }} + j) * ({{ d }} + j))
), lambda beyond, ratio: (1e0 + beyond) * ratio, 0e0)
