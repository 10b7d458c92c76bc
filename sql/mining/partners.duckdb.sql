-- The items that a pattern matches, and those that are in enough of the baskets that hold one.
SELECT code FROM {{ targets }} AS target
UNION
SELECT code
FROM (
    SELECT code, count(*) AS together
    FROM (
        SELECT unnest(codes) AS code
        FROM {{ baskets }}
        CROSS JOIN (
            SELECT bitstring_agg(code, 0, {{ last_code }}) AS wanted FROM {{ targets }} AS target
        ) AS mask
        WHERE len(list_filter(codes, lambda code: get_bit(wanted, code) = 1)) > 0
    ) AS basket_item
    GROUP BY code
) AS counted
JOIN {{ items }} USING (code)
WHERE together >= min_count
