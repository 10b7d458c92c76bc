{# What `related` publishes. Each table has a view of the same columns, in their order. #}

{% block together %}
SELECT
    a.item AS item, a.label AS label,
    CAST(row_number() OVER (PARTITION BY offer.code ORDER BY {{ use("mining/related/together#order") }}) AS INTEGER) AS "rank",
    b.item AS other, b.label AS other_label, CAST(baskets AS BIGINT) AS baskets, expected, score,
    CAST(CASE depth{% for basis in bases %} WHEN {{ loop.index0 }} THEN {{ basis|literal }}{% endfor %} END AS VARCHAR) AS basis
FROM {{ found }} AS offer
JOIN {{ codes }} AS a ON a.code = offer.code
JOIN {{ codes }} AS b ON b.code = offer.other
{% endblock %}

{% block substitutes %}
-- Each pair both ways round, so that an item's substitutes are found under that item.
{% for own, other in (("a", "b"), ("b", "a")) %}
SELECT
    {{ sql(own) }}.item AS item, {{ sql(own) }}.label AS label, {{ sql(other) }}.item AS other, {{ sql(other) }}.label AS other_label,
    baskets, expected, p_value{% if has_customers %}, shared_customers{% endif %}

FROM {{ found }} AS pair
JOIN {{ codes }} AS a ON a.code = code1
JOIN {{ codes }} AS b ON b.code = code2
{{ sql("UNION ALL" if loop.first else "") }}
{% endfor %}
{% endblock %}

{% block view %}
SELECT {% for column in columns %}{{ column|name }} AS {{ column|name }}{{ sql("" if loop.last else ", ") }}{% endfor %}

FROM {{ table }}
ORDER BY {{ use("store/related#" ~ view ~ "_order") }}
{% endblock %}

{% block together_order %}item ASC, "rank" ASC{% endblock %}
{% block substitutes_order %}item ASC, p_value ASC, other ASC{% endblock %}

{% block listing %}
SELECT * FROM {{ rows }} AS listed ORDER BY {{ use("store/related#" ~ view ~ "_order") }}
{% endblock %}

{% block totals %}
-- The items sold, those with a list, those with a full one, and those that borrow.
SELECT
    (SELECT count(*) FROM {{ codes }} AS coded WHERE code IS NOT NULL AND line_count > 0),
    count(*), count(CASE WHEN offers >= {{ most }} THEN 1 END), count(CASE WHEN deepest > 0 THEN 1 END),
    (SELECT sum(baskets) FROM {{ sizes }} AS sizes)
FROM (SELECT count(*) AS offers, max(depth) AS deepest FROM {{ lists }} AS offer GROUP BY code) AS listed
{% endblock %}
