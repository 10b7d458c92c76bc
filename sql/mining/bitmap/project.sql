-- Project each basket on each of its items: keep that item's partners, and merge what is the same.
-- The OFFSET and the max keep the planner from filtering each list a second time.
SELECT owner, codes, CAST(sum(weight) AS BIGINT) AS weight
FROM (
    SELECT
        owner, weight,
        list_filter(codes[i + 1:], lambda code: list_contains(partners, code)) AS codes
    FROM (
        SELECT weight, codes, unnest(range(1, len(codes) - 1)) AS i
        FROM {{ baskets }}
        WHERE len(codes) BETWEEN 3 AND {{ longest }}
    ) AS places
    JOIN (SELECT code1 AS owner, list(code2) AS partners FROM {{ pairs }} GROUP BY code1) AS listed
        ON owner = codes[i]
    OFFSET 0
) AS projected
GROUP BY owner, codes
HAVING max(len(codes)) >= 2
