-- What chance alone gives a rule with so many items on each side.
-- A basket of s items holds s(s-1)...(s-k+1) lists of k items. If items fell into baskets at
-- random, a k-itemset's support would be in proportion to the mean of that, its k-th moment.
WITH moments AS (
    SELECT
        segment_id,
        k,
        max(lists_so_far) / segment.baskets AS moment,
        -- ln C(items, k)
        sum(ln(greatest(items - k + 1e0, 1e0) / k)) OVER (PARTITION BY segment_id ORDER BY k)
            AS log_itemsets
    FROM (
        -- A running sum has a fixed order, so its last digit is the same every time.
        SELECT
            segment_id,
            k,
            sum(baskets * exp(log_lists)) OVER (PARTITION BY segment_id, k ORDER BY size)
                AS lists_so_far
        FROM (
            SELECT
                segment_id, baskets, size, k,
                sum(ln(size - k + 1e0)) OVER (PARTITION BY segment_id, size ORDER BY k) AS log_lists
            FROM {{ basket_sizes }}
            JOIN (SELECT unnest(range(1, 65)) AS k) AS lengths ON k <= size
            WHERE k <= (SELECT max(size) FROM {{ itemsets }})
        ) AS sizes
    ) AS lists
    JOIN {{ segments }} AS segment USING (segment_id)
    GROUP BY segment_id, k, segment.baskets, items
)
SELECT
    whole.segment_id,
    whole.k - consequent.k AS antecedent_size,
    consequent.k AS consequent_size,
    whole.moment / (coalesce(antecedent.moment, 1e0) * consequent.moment) AS expected_lift,
    -- The Bonferroni factor counts every rule of this length that the items allow, in every
    -- segment. Pairs get half of the error rate, triples a quarter, and so on.
    whole.log_itemsets
        + ln(power(2e0, whole.k - 1) * greatest(power(2e0, whole.k) - 2, 1e0))
        + (SELECT ln(count(*)) FROM {{ segments }}) AS log_factor
FROM moments AS whole
JOIN moments AS consequent ON consequent.segment_id = whole.segment_id AND consequent.k <= whole.k
LEFT JOIN moments AS antecedent
    ON antecedent.segment_id = whole.segment_id AND antecedent.k = whole.k - consequent.k
