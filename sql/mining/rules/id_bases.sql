-- An itemset of k items has room for 2^k - 2 rule ids, after those of the itemsets before it.
SELECT
    itemset.*, segments.baskets,
    itemset_id * ((CAST(1 AS BIGINT) << size) - 2) + CASE size
        {{ offsets }}
    END AS id_base
FROM {{ itemsets }} AS itemset
JOIN {{ segments }} AS segments ON segments.segment_id = itemset.segment_id
