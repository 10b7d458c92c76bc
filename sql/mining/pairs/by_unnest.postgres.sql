-- Each pair of items in each basket: an item with each that follows it in the list.
-- In the order of their first items, pairs meet only a small part of the hash table at a time.
SELECT code1, code2, CAST(sum(weight) AS BIGINT) AS support_count
FROM (
    SELECT weight, code1, unnest(later) AS code2
    FROM (
        SELECT weight, codes[i] AS code1, codes[i + 1:] AS later
        FROM (
            SELECT CAST(weight AS DOUBLE) AS weight, codes, unnest(range(1, len(codes))) AS i
            FROM {{ baskets }}
            WHERE len(codes) BETWEEN 2 AND {{ longest }}
        ) AS places
        ORDER BY code1 ASC OFFSET 0
    ) AS firsts
) AS pairs
GROUP BY code1, code2
HAVING sum(weight) >= {{ least }}
