-- Each item as sold, with its baskets in all segments.
SELECT item, min(label) AS label, CAST(sum(support_count) AS BIGINT) AS support_count
FROM {{ codes }} AS coded
JOIN {{ supports }} AS counted USING (code)
{{ ancestors }}
GROUP BY item
HAVING sum(support_count) > 0
