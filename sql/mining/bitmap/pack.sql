-- The vertical layout: for each item, one bit a basket, 63 to a word and {{ width }} words to a block.
-- The baskets of a block share an owner and a power of two. A slot is (block, item) as one key.
SELECT *, block * {{ span }} + code AS slot
FROM (
    SELECT
        owner, code, exponent,
        dense_rank() OVER (ORDER BY owner, exponent, part) AS block,
        {{ words }}
    FROM (
        SELECT owner, exponent, part, code, {{ packed_words }}
        FROM (
            SELECT
                owner, exponent,
                place // (63 * {{ width }}) AS part,
                place // 63 % {{ width }} AS word,
                CAST(1 AS BIGINT) << CAST(place % 63 AS INTEGER) AS basket_bit,
                unnest(codes) AS code
            FROM (
                SELECT *, row_number() OVER (PARTITION BY owner, exponent) - 1 AS place
                FROM (
{{ weighted }}
                ) AS weighted
            ) AS placed
        ) AS bits
        GROUP BY owner, exponent, part, code
    ) AS packed
) AS numbered
