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
CROSS JOIN (
    SELECT count(*) AS itemsets, coalesce(max(size), 0) AS longest FROM {{ closed if lists_closed else itemsets }}
) AS itemset
CROSS JOIN (SELECT count(*) AS rules FROM {{ rules }}) AS rule
{% endblock %}

{% block best_confidence %}
-- The highest confidence that any rule could have had. A one-item consequent always gives it.
SELECT max(CAST(support_count AS DOUBLE) / subset_count) FROM {{ links }} AS link
{% endblock %}

{% block sizes %}
SELECT size, sum(baskets) FROM {{ basket_sizes }} AS sizes GROUP BY size ORDER BY size ASC
{% endblock %}

{% block sold %}
(
    SELECT * FROM {{ items }} AS item
    {% if taxonomy %}
    WHERE item_id NOT IN (SELECT ancestor_id FROM {{ ancestors }})
    {% endif %}
)
{% endblock %}

{% block commonest %}
{% set known %}(
    SELECT item, min(label) AS label, CAST(sum(support_count) AS BIGINT) AS support_count
    FROM {{ use("analysis/summary#sold") }} AS item
    GROUP BY item
){% endset %}
{{ use("analysis/preview#commonest", known=known) }}
{% endblock %}

{% block riders %}
-- The items that are in many of the baskets above the usual size, and in few others.
WITH large AS (
    SELECT size_class, min(size) AS size, sum(baskets) AS baskets
    FROM {{ basket_sizes }} AS sizes
    GROUP BY size_class
    HAVING max(size) > {{ usual }}
)
SELECT item, label, in_large / support_count, (SELECT min(size) FROM large)
FROM (
    SELECT item, min(label) AS label, sum(support_count) AS support_count, sum(in_large) AS in_large
    FROM {{ use("analysis/summary#sold") }} AS item
    LEFT JOIN (
        SELECT item_id, CAST(sum(baskets) AS DOUBLE) AS in_large
        FROM {{ profiles }} AS profile
        WHERE size_class IN (SELECT size_class FROM large)
        GROUP BY item_id
    ) AS counted USING (item_id)
    GROUP BY item
) AS item
WHERE in_large >= {{ many }} * (SELECT sum(baskets) FROM large) AND support_count - in_large <= {{ few }} * support_count
ORDER BY in_large DESC, label ASC
LIMIT {{ most }}
{% endblock %}

{% block counted %}
-- The commonest of the itemsets that a condensed run counted before it was cut short.
{{ use("store/views#listed", given=itemsets) }}
ORDER BY support DESC, itemset_id ASC
LIMIT {{ most }}
{% endblock %}
