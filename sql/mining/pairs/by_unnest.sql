-- Each pair of items in each basket, by unnesting its list twice. MATERIALIZED shares even a small
-- table among the threads. One key stands for the pair, and the % shows the planner its bounds.
WITH basket AS MATERIALIZED (
    SELECT codes, CAST(weight AS DOUBLE) AS weight
    FROM {baskets}
    WHERE len(codes) BETWEEN 2 AND {longest}
)
SELECT
    CAST(pair // {span} + {first_code} AS INTEGER) AS code1,
    CAST(pair // {span} + {first_code} + pair % {span} AS INTEGER) AS code2,
    CAST(total AS BIGINT) AS support_count
FROM (
    SELECT CAST(base + code2 AS {key_type}) % {keys} AS pair, sum(weight) AS total
    FROM (
        SELECT weight, code1, base, unnest({partners}) AS code2
        FROM (
            SELECT
                weight, codes, i, codes[i] AS code1,
                CAST(codes[i] - {first_code} AS {signed_type}) * {span} - codes[i] AS base
            FROM (SELECT weight, codes, unnest(range(1, len(codes))) AS i FROM basket) AS places
        ) AS firsts
    ) AS pairs
    {ordered}
    GROUP BY pair
    HAVING total >= {least}
) AS counted
