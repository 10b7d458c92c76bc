-- Leave out the infrequent items, and merge the baskets that are then the same into a weight.
-- The subquery is hashed once, and not run for each basket.
SELECT segment_id, codes, count(*) AS weight
FROM (
    SELECT segment_id, list_filter(codes, lambda one: one IN (SELECT code FROM {items})) AS codes
    FROM {baskets}
) AS trimmed
GROUP BY segment_id, codes
