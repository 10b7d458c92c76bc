-- The inference step (PASCAL). Only a candidate whose subsets are all generators needs a count.
-- Any other is in the same baskets as its rarest subset, so its upper bound is its support.
{% if counts %}
SELECT
    candidate.*,
    CASE WHEN needs_count THEN counts.support_count ELSE upper_bound END AS support_count
FROM {{ candidates }} AS candidate
LEFT JOIN (
{{ counts }}
) AS counts ON counts.prefix_id = candidate.prefix_id AND counts.code = candidate.code
{% else %}
SELECT *, upper_bound AS support_count FROM {{ candidates }} AS candidate
{% endif %}
