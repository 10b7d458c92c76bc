-- What each segment holds.
SELECT
    segments.segment AS {{ by }},
    segments.baskets AS baskets,
    segments.min_count AS min_count,
    coalesce(itemset.found, 0) AS itemsets,
    coalesce(rule.found, 0) AS rules
FROM {{ segments }} AS segments
LEFT JOIN (SELECT segment_id, count(*) AS found FROM {{ itemsets }} GROUP BY segment_id) AS itemset
    ON itemset.segment_id = segments.segment_id
LEFT JOIN (SELECT segment_id, count(*) AS found FROM {{ rules }} GROUP BY segment_id) AS rule
    ON rule.segment_id = segments.segment_id
