-- Each pair of items in each basket, by unnesting its list twice. `pair` is its place in a triangle
-- of all pairs. MATERIALIZED shares even a small table among the threads, and the unnest of `base`
-- keeps the planner from working it out again for every pair.
WITH basket AS MATERIALIZED (
    SELECT codes, {{ weight }} AS weight
    FROM {{ baskets }}
    WHERE len(codes) BETWEEN 2 AND {{ longest }}
)
SELECT weight, code1, code2, CAST(base - code2 AS U{{ key_type }}) AS pair
FROM (
    SELECT weight, code1, base, unnest(partners) AS code2
    FROM (
        SELECT
            weight, code1, {{ partners }} AS partners,
            unnest([later * (later - 1) // 2 + {{ last_code }}]) AS base
        FROM (
            SELECT *, codes[i] AS code1, CAST({{ last_code }} - codes[i] AS {{ key_type }}) AS later
            FROM (SELECT weight, codes, unnest(range(1, len(codes))) AS i FROM basket) AS places
        ) AS firsts
    ) AS based
) AS pairs
{{ ordered }}
