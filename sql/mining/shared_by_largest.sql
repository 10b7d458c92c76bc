-- The most items that the largest baskets share, taking just enough of them to be frequent.
SELECT segment_id, count(*) AS shared
FROM (
    SELECT segment_id, code
    FROM (
        SELECT segment_id, min_count, weight, unnest(codes) AS code
        FROM (
            SELECT
                segment_id, min_count, weight, codes,
                sum(weight) OVER (
                    PARTITION BY segment_id ORDER BY len(codes) DESC ROWS UNBOUNDED PRECEDING
                ) - weight AS larger
            FROM {{ baskets }}
            JOIN {{ segments }} USING (segment_id)
            WHERE len(codes) >= {{ shortest }}
        ) AS ranked
        WHERE larger < min_count
    ) AS basket_item
    GROUP BY segment_id, code, min_count
    HAVING sum(weight) >= min_count
) AS common
GROUP BY segment_id
ORDER BY shared DESC, segment_id ASC
LIMIT 1
