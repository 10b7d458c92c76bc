-- How many baskets there are of each size.
SELECT segment_id, CAST(len(codes) AS INTEGER) AS size, count(*) AS baskets
FROM {{ baskets }}
GROUP BY segment_id, len(codes)
