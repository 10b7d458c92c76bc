-- One basket in {{ step }}, in order of size and contents. That is the same sample for any order of
-- rows, and it has its due share of the large baskets, which make most of the itemsets.
SELECT segment_id, codes
FROM (
    SELECT *, row_number() OVER (ORDER BY len(codes) ASC, codes ASC) AS place FROM {{ baskets }}
) AS placed
WHERE place % {{ step }} = {{ step }} // 2
