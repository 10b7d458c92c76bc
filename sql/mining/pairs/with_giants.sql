-- A few giant baskets hold much of the pairs, but cannot make one frequent by themselves. So each
-- gets a bit, and they are only searched for the pairs that the others bring near the threshold.
WITH giants AS (
    SELECT code, {{ packed_words }}
    FROM (
        SELECT
            place // 63 AS word, CAST(1 AS BIGINT) << CAST(place % 63 AS INTEGER) AS basket_bit,
            unnest(codes) AS code
        FROM (
            SELECT codes, row_number() OVER (ORDER BY codes ASC, turn ASC) - 1 AS place
            FROM (
                SELECT codes, unnest(range(weight)) AS turn FROM {{ baskets }} WHERE len(codes) > {{ longest }}
            ) AS repeated
        ) AS placed
    ) AS bits
    GROUP BY code
)
SELECT code1, code2, support_count + coalesce({{ bits }}, 0) AS support_count
FROM (
{{ pairs }}
) AS pair
LEFT JOIN giants AS a ON a.code = code1
LEFT JOIN giants AS b ON b.code = code2
