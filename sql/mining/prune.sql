-- The prune step. Each other subset of a candidate must be frequent too. Such a subset is one of
-- the prefix's own subsets with the last item added, so a join finds it in the level below.
{% set least_support %}least(upper_bound{% for s in subsets %}, {{ s.name }}.support_count{% endfor %}){% endset %}
SELECT
    candidate.prefix_id, candidate.code, candidate.min_count,
    [{% for s in subsets %}{{ s.name }}.id, {% endfor %}sibling_id] AS subset_ids,
{% if counts %}
    candidate.support_count,
{% endif %}
{% if condensed %}
    candidate.heads,
    least(fewest_heads{% for s in subsets %}, CASE WHEN {{ s.name }}.is_generator THEN {{ s.name }}.heads END{% endfor %}) AS fewest_heads,
{% endif %}
    {{ least_support }} AS upper_bound,
    CASE {{ least_support }}
{% for s in subsets %}
        WHEN {{ s.name }}.support_count THEN {{ s.name }}.id
{% endfor %}
        ELSE rarest_subset
    END AS rarest_subset,
    needs_count{% for s in subsets %} AND {{ s.name }}.is_generator{% endfor %} AS needs_count
FROM (
    {{ use("mining/join") | indent }}
) AS candidate
{% for s in subsets %}
JOIN {{ level }} AS {{ s.name }}
    ON {{ s.is_found }}
{% endfor %}
