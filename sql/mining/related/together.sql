{# A pair is expected in the sum, over the classes of basket size, of n(a) n(b) / N baskets. With a
   weight of n / sqrt(N) for each class, that is the sum of the products of the two sides' weights. #}

{% block classes %}
SELECT size_class, CAST(sum(baskets) AS DOUBLE) AS class_baskets
FROM (
    SELECT {{ use("mining/extensions/profiles#size_class", size=sql("size")) }} AS size_class, baskets
    FROM {{ baskets.sizes }} AS sizes
    WHERE size > 0
) AS classed
GROUP BY size_class
{% endblock %}

{% block weight_columns %}
{% for n in numbers %}
    , sum(CASE WHEN size_class = {{ n }} THEN profile.baskets / sqrt(class_baskets) ELSE 0e0 END) AS w{{ n }}
{% endfor %}
{% endblock %}

{% block by_size %}
0e0{% for n in numbers %} + a.w{{ n }} * b.w{{ n }}{% endfor %}
{% endblock %}

{% block weights %}
-- Each item's size profile, as a column for each class.
SELECT item_id, code, CAST(support_count AS DOUBLE) AS bought, CAST(support_count AS DOUBLE) / item.baskets AS share
{{ use("mining/related/together#weight_columns") }}
FROM {{ items.table }} AS item
JOIN {{ profiles }} AS profile USING (item_id)
JOIN {{ classes }} AS classes USING (size_class)
GROUP BY item_id, code, support_count, item.baskets
{% endblock %}

{# The margin keeps a pair that is just as common as expected from passing by a rounding error. #}
{% block scored %}
SELECT *, (baskets - expected) / sqrt(CAST(baskets AS DOUBLE)) AS score
FROM ({{ pairs }}) AS pair
WHERE baskets > expected * 1.000000001e0
{% endblock %}

{% block pairs %}
{% if counted %}
SELECT prefix_id, code, support_count FROM (
{{ counted }}
) AS counted
WHERE support_count >= {{ least }}
{% else %}
SELECT 0 AS prefix_id, 0 AS code, CAST(0 AS BIGINT) AS support_count WHERE FALSE
{% endif %}
{% endblock %}

{% block scored_pairs %}
{% set pairs %}
    SELECT
        a.code AS code1, b.code AS code2, a.item_id AS id1, b.item_id AS id2, support_count AS baskets,
        greatest(a.bought * b.share, {{ use("mining/related/together#by_size") }}) AS expected
    FROM {{ counted }} AS counted
    JOIN {{ weights }} AS a ON a.item_id = counted.prefix_id
    JOIN {{ weights }} AS b ON b.code = counted.code
{% endset %}
-- The pairs that are commoner than basket sizes explain.
{{ use("mining/related/together#scored", pairs=pairs) }}
{% endblock %}

{% block own_offers %}
{% set offers %}(
    SELECT code1 AS code, code2 AS other, id2 AS other_id, baskets, expected, score, 0 AS depth FROM {{ scored }} AS pair
    UNION ALL
    SELECT code2, code1, id1, baskets, expected, score, 0 FROM {{ scored }} AS pair
){% endset %}
-- The best partners of each item.
{{ use("mining/related/together#shortened", offers=use("mining/related/together#contenders", offers=offers)) }}
{% endblock %}

{% block contenders %}
{{ offers }}
{% endblock %}

{% block shortened %}
SELECT code, other, other_id, baskets, expected, score, depth
FROM (
    SELECT *, row_number() OVER (PARTITION BY code ORDER BY {{ use("mining/related/together#order") }}) AS place
    FROM {{ offers }} AS offer
) AS ranked
WHERE place <= {{ most }}
{% endblock %}

{% block order %}depth ASC, score DESC, other_id ASC{% endblock %}

{% block needy %}
-- The groups in which some item's list is short.
SELECT DISTINCT group_id
FROM {{ members }} AS member
WHERE code NOT IN (SELECT code FROM {{ lists }} AS offer GROUP BY code HAVING count(*) >= {{ most }})
{% endblock %}

{% block held %}
-- The baskets that hold each of those groups, and the item, where just one stands for the group.
SELECT
    basket, group_id, size, {{ use("mining/extensions/profiles#size_class", size=sql("size")) }} AS size_class,
    CASE WHEN min(code) = max(code) THEN min(code) ELSE 0 END AS sole
FROM {{ bought }} AS line
JOIN {{ members }} AS member USING (code)
WHERE group_id IN (SELECT group_id FROM {{ needy }} AS needy)
GROUP BY basket, group_id, size
{% endblock %}

{% block group_offers %}
{% set pairs %}
    SELECT
        counted.group_id, b.code AS other, b.item_id AS other_id, counted.baskets,
        greatest(
            (a.bought - coalesce(alone.bought, 0)) * b.share,
            {{ use("mining/related/together#by_size") }} - coalesce(alone.expected, 0)
        ) AS expected
    FROM counted
    JOIN group_weights AS a ON a.group_id = counted.group_id
    JOIN {{ weights }} AS b ON b.code = counted.code
    LEFT JOIN alone ON alone.group_id = counted.group_id AND alone.code = counted.code
{% endset %}
-- The best partners of each group. An item of the group needs another of it in the basket.
WITH held AS (
    SELECT * FROM {{ held }} AS held{% if piece %} WHERE {{ piece.holds(sql("group_id")) }}{% endif %}

),
counted AS (
    SELECT group_id, code, count(*) AS baskets
    FROM held
    JOIN {{ bought }} AS line ON line.basket = held.basket
    WHERE code <> sole
    GROUP BY group_id, code
    HAVING count(*) >= {{ least }}
),
group_weights AS (
    SELECT group_id, sum(profile.baskets) AS bought
    {{ use("mining/related/together#weight_columns") }}
    FROM (SELECT group_id, size_class, count(*) AS baskets FROM held GROUP BY group_id, size_class) AS profile
    JOIN {{ classes }} AS classes USING (size_class)
    GROUP BY group_id
),
alone AS (
    SELECT group_id, code, count(*) AS bought, sum(profile.baskets / class_baskets) AS expected
    FROM held
    JOIN {{ items.table }} AS item ON item.code = held.sole
    JOIN {{ profiles }} AS profile ON profile.item_id = item.item_id AND profile.size_class = held.size_class
    JOIN {{ classes }} AS classes ON classes.size_class = held.size_class
    GROUP BY group_id, code
)
SELECT *
FROM (
    SELECT *, row_number() OVER (PARTITION BY group_id ORDER BY round(score * 1e9) DESC, other_id ASC) AS place
    FROM (
{{ use("mining/related/together#scored", pairs=pairs) }}
    ) AS scored
) AS ranked
WHERE place <= {{ most * spare }}
{% endblock %}

{% block with_borrowed %}
(
    -- A short list borrows those of its group's offers that the item's own baskets cannot judge:
    -- chance would put the two in less than one basket.
    SELECT * FROM {{ lists }} AS offer
    UNION ALL
    SELECT member.code, offer.other, offer.other_id, offer.baskets, offer.expected, round(offer.score * 1e9) / 1e9, {{ depth }}
    FROM {{ members }} AS member
    JOIN {{ baskets.supports }} AS own ON own.code = member.code
    JOIN {{ offers }} AS offer ON offer.group_id = member.group_id
    JOIN {{ items.table }} AS partner ON partner.code = offer.other
    WHERE offer.other <> member.code
        AND own.support_count * partner.support_count < partner.baskets
        AND member.code NOT IN (SELECT code FROM {{ lists }} AS listed GROUP BY code HAVING count(*) >= {{ most }})
        AND NOT EXISTS (SELECT 1 FROM {{ lists }} AS listed WHERE listed.code = member.code AND listed.other = offer.other)
)
{% endblock %}
