-- The items that a pattern matches, and those that are in enough of the baskets that hold one.
SELECT code FROM {{ targets }} AS target
UNION
SELECT code
FROM (
    SELECT code, count(*) AS together
    FROM (
        SELECT unnest(codes) AS code
        FROM {{ baskets }}
        CROSS JOIN (SELECT list(code) AS wanted FROM {{ targets }} AS target) AS listed
        WHERE list_has_any(codes, wanted)
    ) AS basket_item
    GROUP BY code
) AS counted
JOIN {{ items }} USING (code)
WHERE together >= min_count
