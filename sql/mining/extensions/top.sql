{# Leverage times N squared, which is a whole number. #}
{% block excess %}
CAST(support_count AS HUGEINT) * baskets - CAST(antecedent_support_count AS HUGEINT) * consequent_support_count
{% endblock %}

{% block cutoffs %}
-- Each segment's K-th highest leverage.
SELECT segment_id, excess AS least_excess
FROM (
    SELECT segment_id, excess, row_number() OVER (PARTITION BY segment_id ORDER BY excess DESC) AS place
    FROM (SELECT segment_id, {{ use("mining/extensions/top#excess") }} AS excess FROM {{ rules }} AS rule) AS scored
) AS ranked
WHERE place = {{ top }}
{% endblock %}

{% block lowered %}
-- Leverage is less than support, so no rule with fewer baskets than N times the K-th leverage can
-- be among the best. Go down to that count, but by steps, since the bound rises on the way.
SELECT segment_id, segment, baskets, items, CAST(least(min_count, greatest(
    {{ floor }}, min_count * {{ kept_percent }} // 100, coalesce(least_excess // baskets + 1, 1)
)) AS BIGINT) AS min_count
FROM {{ segments }} AS segments
LEFT JOIN {{ cutoffs }} AS cutoffs USING (segment_id)
{% endblock %}

{% block best %}
SELECT rule.* FROM {{ rules }} AS rule
LEFT JOIN {{ cutoffs }} AS cutoffs ON cutoffs.segment_id = rule.segment_id
WHERE least_excess IS NULL OR {{ use("mining/extensions/top#excess") }} >= least_excess
{% endblock %}
