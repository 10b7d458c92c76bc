-- Each pair of items in each basket: an item with each that follows it in the list.
SELECT code1, code2, CAST(sum(weight) AS BIGINT) AS support_count
FROM (
    SELECT weight, codes[i] AS code1, unnest(codes[i + 1:]) AS code2
    FROM (
        SELECT CAST(weight AS DOUBLE) AS weight, codes, unnest(range(1, len(codes))) AS i
        FROM {{ baskets }}
        WHERE len(codes) BETWEEN 2 AND {{ longest }}
    ) AS places
) AS pairs
GROUP BY code1, code2
HAVING sum(weight) >= {{ least }}
