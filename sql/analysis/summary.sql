{% block totals %}
-- The run in numbers. Segments may each have their own min_count.
SELECT
    run.source, run.baskets, segment.least_count, segment.greatest_count, run.minconf, run.max_len,
    run.truncated, run.seconds, segment.segments, itemset.itemsets, itemset.longest, rule.rules
FROM {{ run }} AS run
CROSS JOIN (
    SELECT count(*) AS segments, min(min_count) AS least_count, max(min_count) AS greatest_count
    FROM {{ segments }}
) AS segment
CROSS JOIN (SELECT count(*) AS itemsets, coalesce(max(size), 0) AS longest FROM {{ itemsets }}) AS itemset
CROSS JOIN (SELECT count(*) AS rules FROM {{ rules }}) AS rule
{% endblock %}

{% block best_confidence %}
-- The highest confidence that any rule could have had. A one-item consequent always gives it.
SELECT max(CAST(support_count AS DOUBLE) / subset_count) FROM {{ links }} AS link
{% endblock %}
