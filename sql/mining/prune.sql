-- The prune step. Each other subset of a candidate must be frequent too. Such a subset is one of
-- the prefix's own subsets with the last item added, so a join finds it in the level below.
{% set found %}
SELECT
    candidate.prefix_id, candidate.code, candidate.min_count, sibling_id,
{% if counts %}
    candidate.support_count,
{% endif %}
{% if condensed %}
    candidate.heads, least(fewest_heads, CASE WHEN subset.is_generator THEN subset.heads END) AS fewest_heads,
{% endif %}
    {{ sql("subset.id, len(prefix_subsets) AS wanted" if several else "[subset.id, sibling_id] AS subset_ids") }},
    least(upper_bound, subset.support_count) AS upper_bound,
    CASE WHEN subset.support_count < upper_bound THEN subset.id ELSE rarest_subset END AS rarest_subset,
    needs_count AND subset.is_generator AS needs_count
FROM (
    SELECT *, {{ sql("unnest(prefix_subsets)" if several else "prefix_subsets[1]") }} AS subset_id
    FROM (
        {{ use("mining/join") | indent(8) }}
    ) AS joined
) AS candidate
JOIN {{ level }} AS subset
    ON {{ is_that_subset }}
{%- endset %}
{% if several %}
{% set own %}prefix_id, code, min_count{{ sql(", support_count" if counts else "") }}{{ sql(", heads" * condensed) }}{% endset %}
-- A candidate stays only if all of those subsets were found.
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
