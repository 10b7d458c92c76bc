-- Leave out the infrequent items, and merge the baskets that are then the same into a weight.
SELECT segment_id, codes, count(*) AS weight
FROM (
    SELECT segment_id, list(code ORDER BY code ASC) AS codes
    FROM (
        SELECT basket, unnest(codes) AS code
        FROM (SELECT row_number() OVER () AS basket, codes FROM {{ baskets }}) AS numbered
    ) AS basket_item
    JOIN {{ items }} USING (code)
    GROUP BY segment_id, basket
) AS trimmed
GROUP BY segment_id, codes
