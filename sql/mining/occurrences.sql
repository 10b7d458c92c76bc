{% block packed %}
(
    SELECT -segment_id AS id, tag, codes AS later FROM {{ tagged }} AS basket
{% if piece %}
    WHERE {{ piece.holds(sql("tag")) }}
{% endif %}
)
{% endblock %}

{# Each basket holds its segment's empty set, which any of its items may follow. #}
{% block baskets %}
(
    SELECT -segment_id AS id, tag, list(code) AS later
    FROM {{ members }} AS member
{% if piece %}
    WHERE {{ piece.holds(sql("tag")) }}
{% endif %}
    GROUP BY segment_id, tag

)
{% endblock %}

{% block tree %}
-- The generators of this level, each with its partners: the items that make a longer one of it.
SELECT id, prefix_id, code{% if children %}, partners{% endif %}

FROM {{ level.table }} AS level
{% if children %}
LEFT JOIN (
    SELECT prefix_id AS id, {{ use("mining/occurrences#partners") }} AS partners
    FROM {{ children.table }} AS child
    WHERE is_generator
    GROUP BY prefix_id
) AS families USING (id)
{% endif %}
{% if level.k > 1 %}
WHERE is_generator
{% endif %}
{% endblock %}

{% block descend %}
-- A row for each basket that holds each generator, with the generator's partners in that basket.
SELECT
    itemset.id, tag
{% if mask_bits %}
    , CASE WHEN partners IS NOT NULL
        THEN list_filter(later, lambda one: {{ use("mining/occurrences#is_partner") }})
    END AS later
{% endif %}
FROM (SELECT id, tag, later, unnest(later) AS code FROM {{ lists }} AS listed) AS prefix
JOIN {{ tree }} AS itemset ON itemset.prefix_id = prefix.id AND itemset.code = prefix.code
{% endblock %}

{% block partners %}
list(code)
{% endblock %}

{% block is_partner %}
list_contains(partners, one)
{% endblock %}

{% block families %}
SELECT count(DISTINCT prefix_id), max(code) - min(code) + 1 FROM {{ children }} AS child WHERE is_generator
{% endblock %}

{% block count %}
SELECT sum(support_count) FROM (
{% for level in levels %}
    SELECT support_count FROM {{ level.table }} AS level{% if level.k > 1 %} WHERE is_generator{% endif %}

    {% if not loop.last %}UNION ALL{% endif %}

{% endfor %}
) AS generator
{% endblock %}

{% block stand_ins %}
-- A generator stands for itself. Any other itemset has a subset that is in the same baskets.
SELECT id, support_count, id AS stand_in FROM {{ level }} AS level
{% if below %}
WHERE is_generator
UNION ALL
SELECT itemset.id, itemset.support_count, min(subset.stand_in)
FROM (
    SELECT id, support_count, unnest(subset_ids || [prefix_id]) AS subset_id
    FROM {{ level }} AS level
    WHERE NOT is_generator
) AS itemset
JOIN {{ below }} AS subset ON subset.id = itemset.subset_id
WHERE subset.support_count = itemset.support_count
GROUP BY itemset.id, itemset.support_count
{% endif %}
{% endblock %}
