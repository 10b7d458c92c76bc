-- L{k}: the candidates that meet the threshold, numbered in a fixed order.
SELECT
    CAST({last_id} + row_number() OVER (ORDER BY prefix_id ASC, code ASC) AS INTEGER) AS id,
    prefix_id, code, prefix_id * 2147483648 + code AS path, segment_id, min_count, support_count,
    support_count < upper_bound AS is_generator, item_key, itemset_key,
    {columns}
FROM (
SELECT * FROM (
{counted}
) AS counted
WHERE support_count >= min_count
    {permitted}
{limit}
) AS frequent
