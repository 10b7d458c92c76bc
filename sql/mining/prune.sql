-- The prune step. Each other subset of a candidate must be frequent too. Such a subset is one of
-- the prefix's own subsets with the last item added, so a join finds it in the level below.
{% set least_support %}least(upper_bound{% for s in subsets %}, {{ s.name }}.support_count{% endfor %}){% endset %}
{% set found %}
SELECT
    candidate.prefix_id, candidate.code, candidate.min_count,
{% if in_one_join %}
    subset1.id, sibling_id, len(prefix_subsets) AS wanted,
{% else %}
    [{% for s in subsets %}{{ s.name }}.id, {% endfor %}sibling_id] AS subset_ids,
{% endif %}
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
{%- for s in subsets +%}
JOIN {{ level }} AS {{ s.name }}
    ON {{ s.is_found }}
{%- endfor %}
{% endset %}
{% if in_one_join %}
{% set own %}prefix_id, code, min_count{{ sql(", support_count" if counts else "") }}{{ sql(", heads" * condensed) }}{% endset %}
-- Here one join looks for them all, and a candidate stays if each was found.
SELECT
    {{ own }},{{ sql(" min(fewest_heads) AS fewest_heads," * condensed) }}
    list(id) || [sibling_id] AS subset_ids, min(upper_bound) AS upper_bound,
    arg_min(rarest_subset, found.upper_bound) AS rarest_subset, bool_and(needs_count) AS needs_count
FROM (
    {{ found | indent }}
) AS found
GROUP BY {{ own }}, sibling_id
HAVING count(*) = min(wanted)
{% else %}
{{ found }}
{% endif %}
