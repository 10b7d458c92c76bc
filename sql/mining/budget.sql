{# Both searches give (segment_id, m, sets): so many sets of m items are sure to be frequent. #}
{% block shared_by_largest %}
-- The items that the largest baskets share, taking just enough of them to be frequent.
SELECT segment_id, count(*) AS shared, 1
FROM (
    SELECT segment_id, code
    FROM (
        SELECT segment_id, min_count, unnest(codes) AS code
        FROM (
            SELECT
                segment_id, min_count, codes,
                row_number() OVER (PARTITION BY segment_id ORDER BY len(codes) DESC) AS place
            FROM {{ baskets }} AS basket
            JOIN {{ segments }} AS segments USING (segment_id)
            WHERE len(codes) >= {{ shortest }}
        ) AS ranked
        WHERE place <= min_count
    ) AS basket_item
    WHERE code IN (SELECT code FROM {{ level }} AS child WHERE {{ use("mining/budget#unrelated") }})
    GROUP BY segment_id, code, min_count
    HAVING count(*) >= min_count
) AS common
GROUP BY segment_id
{% endblock %}

{% block shared_by_prefix %}
-- The items that are sure to be frequent together with an itemset of the level below: those
-- that, between them, miss too few of its baskets to bring it under the threshold.
SELECT segment_id, shared, count(*)
FROM (
    SELECT segment_id, count(*) AS shared
    FROM (
        SELECT
            prefix.id, prefix.segment_id, prefix.support_count - prefix.min_count AS spare,
            sum(prefix.support_count - child.support_count) OVER (
                PARTITION BY prefix.id ORDER BY child.support_count DESC, child.id ASC
            ) AS missed
        FROM {{ level }} AS child
        JOIN {{ previous }} AS prefix ON prefix.id = child.prefix_id
        WHERE {{ use("mining/budget#unrelated") }}
    ) AS extensions
    WHERE missed <= spare
    GROUP BY id, segment_id
) AS families
GROUP BY segment_id, shared
{% endblock %}

{# Items that are nobody's ancestor may all stand together. #}
{% block unrelated %}
{% if ancestors %}
child.code NOT IN (SELECT ancestor_code FROM {{ ancestors }} AS related)
{% else %}
TRUE
{% endif %}
{% endblock %}

{% block first_rules %}
(
SELECT segment_id FROM (
{{ rules }}
) AS rule
LIMIT {{ limit }}
)
{% endblock %}

{# The segment with the most of these rows, and its threshold. #}
{% block busiest %}
SELECT CAST(segment AS VARCHAR), min_count
FROM {{ segments }} AS segments
{% if segmented %}
WHERE segment_id = (
    SELECT segment_id FROM {{ rows }} AS found
    GROUP BY segment_id ORDER BY count(*) DESC, segment_id ASC LIMIT 1
)
{% endif %}
{% endblock %}
