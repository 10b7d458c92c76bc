-- Project each basket on each of its items: keep that item's partners, and merge what is the same.
-- Bit n of `partners` tells whether the item n codes later is one.
WITH basket AS MATERIALIZED (
    SELECT codes, weight FROM {{ baskets }} WHERE len(codes) BETWEEN 3 AND {{ longest }}
)
SELECT owner, codes, CAST(sum(weight) AS BIGINT) AS weight
FROM (
    SELECT
        owner, weight,
        unnest([list_filter(codes[i + 1:], lambda code: get_bit(partners, code - owner) = 1)])
            AS codes
    FROM (
        SELECT weight, codes, i, codes[i] AS owner
        FROM (SELECT weight, codes, unnest(range(1, len(codes) - 1)) AS i FROM basket) AS places
    ) AS firsts
    JOIN (
        SELECT code1 AS owner, bitstring_agg(code2 - code1, 0, {{ span }}) AS partners
        FROM {{ pairs }}
        GROUP BY code1
    ) AS masks USING (owner)
) AS projected
WHERE len(codes) >= 2
GROUP BY owner, codes
