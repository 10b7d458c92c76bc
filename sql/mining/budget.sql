{% block shared_by_largest %}
-- The items that the largest baskets share, taking just enough of them to be frequent.
SELECT segment_id, count(*) AS shared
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
ORDER BY shared DESC, segment_id ASC
LIMIT 1
{% endblock %}

{% block sure_extensions %}
-- An item takes some baskets away from its prefix. Items that, between them, take no more than the
-- prefix can spare are sure to be frequent with it. Siblings are put in order of what they take,
-- and `together` is the size of any such set that ends in this one.
SELECT segment_id, place, together, count(*)
FROM (
    SELECT
        segment_id, place,
        CASE WHEN taken_so_far <= spare THEN place ELSE spare // taken END AS together
    FROM (
        SELECT
            prefix.segment_id, prefix.support_count - prefix.min_count AS spare,
            prefix.support_count - child.support_count AS taken,
            row_number() OVER siblings AS place,
            sum(prefix.support_count - child.support_count) OVER siblings AS taken_so_far
        FROM {{ level }} AS child
        JOIN {{ previous }} AS prefix ON prefix.id = child.prefix_id
        -- Two such items, at the least, must fit.
        WHERE 2 * child.support_count >= prefix.support_count + prefix.min_count
            AND {{ use("mining/budget#unrelated") }}
        WINDOW siblings AS (PARTITION BY prefix.id ORDER BY child.support_count DESC, child.code ASC)
    ) AS ordered
) AS sized
GROUP BY segment_id, place, together
ORDER BY together DESC, segment_id ASC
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
