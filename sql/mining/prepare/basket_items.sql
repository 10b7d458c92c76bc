-- The merged baskets in normal form again: a row for each item of each basket.
SELECT basket, weight, unnest(codes) AS code
FROM (
    SELECT row_number() OVER () AS basket, weight, codes
    FROM {{ baskets }}
    WHERE len(codes) >= {{ shortest }}
) AS numbered
