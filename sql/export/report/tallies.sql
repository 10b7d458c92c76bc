-- How many rules each segment and each item has, whether or not they fit on the page.

{% block wanted %}
{% if where %}
(
    SELECT * FROM {{ rules }}
    WHERE rule_id IN (SELECT rule_id FROM {{ rule_measures }} AS rule_measures WHERE ({{ where }}))
)
{% else %}
{{ rules }}
{% endif %}
{% endblock %}

{% block segments %}
SELECT segment_id, CAST(segment AS VARCHAR) AS segment_name, baskets, min_count, coalesce(found, 0) AS found
FROM {{ segments }} AS segments
-- What a condition leaves out is not named on the page.
{% if not where %}LEFT {% endif %}JOIN (
    SELECT segment_id, count(*) AS found
    FROM {{ use("export/report/tallies#wanted") }} AS rule
    GROUP BY segment_id
) AS tally USING (segment_id)
ORDER BY segment ASC NULLS LAST
{% endblock %}

{% block items %}
-- An item has an id in each segment where it is frequent.
SELECT item_id, label, CAST(item AS VARCHAR) AS code, coalesce(found, 0) AS found
FROM {{ items }} AS known
{% if not where %}LEFT {% endif %}JOIN (
    SELECT item_id, CAST(sum(found) AS BIGINT) AS found
    FROM (
        SELECT unnest(item_ids) AS item_id, found
        FROM {{ itemsets }} AS itemset
        JOIN (
            SELECT itemset_id, count(*) AS found
            FROM {{ use("export/report/tallies#wanted") }} AS rule
            GROUP BY itemset_id
        ) AS of_itemset USING (itemset_id)
    ) AS member
    GROUP BY item_id
) AS tally USING (item_id)
ORDER BY item_id ASC
{% endblock %}
