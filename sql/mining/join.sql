-- The join step. Two itemsets p and q that agree on all but their last items make a candidate:
-- p, which is its prefix, and q's last item.
SELECT
    p.id AS prefix_id, q.code, p.min_count,
    q.id AS sibling_id,
{% if k > 2 %}
    p.subset_ids AS prefix_subsets,{{ sql(" unnest(p.subset_ids) AS subset_id," * in_one_join) }}
{% endif %}
{% if condensed %}
    p.heads + q.last_is_head AS heads,
    least(CASE WHEN p.is_generator THEN p.heads END, CASE WHEN q.is_generator THEN q.heads END)
        AS fewest_heads,
{% endif %}
{% if counts %}
    seen.support_count,
{% endif %}
    least(p.support_count, q.support_count) AS upper_bound,
    CASE WHEN p.support_count <= q.support_count THEN p.id ELSE q.id END AS rarest_subset,
    p.is_generator AND q.is_generator AS needs_count
{% if counts %}
-- This pass has counted first, so only the joins that it saw often enough are made.
FROM (
{{ counts }}
) AS seen
JOIN {{ level }} AS p ON {{ seen_p }}
JOIN {{ level }} AS q ON {{ seen_q }}
{% else %}
FROM {{ level }} AS p
JOIN {{ level }} AS q ON q.prefix_id = p.prefix_id AND p.code < q.code
{% if piece %}
    AND {{ piece.holds(sql("p.id")) }}
{% endif %}
{% endif %}
{% if ancestors %}
-- No item stands beside its own ancestor. Only the two last items have not met before.
WHERE NOT EXISTS (
    SELECT 1 FROM {{ ancestors }} AS related WHERE related.code1 = p.code AND related.code2 = q.code
)
{% endif %}
