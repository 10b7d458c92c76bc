{# The same customers are set aside on every engine, and in every run. #}
{% block is_aside %}
CAST('0x' || substring(md5(CAST(tag AS VARCHAR)), 1, 15) AS BIGINT) % {{ folds }} = 0
{% endblock %}

{% block aside %}
SELECT tag FROM (SELECT DISTINCT tag FROM {{ bought }} AS line) AS shopper
WHERE {{ use("mining/related/holdout#is_aside") }}
{% endblock %}

{% block trials %}
SELECT basket, code FROM {{ bought }} AS line WHERE size > 1 AND tag IN ({{ use("mining/related/holdout#aside") }})
{% endblock %}

{% block kept %}
SELECT basket, code FROM {{ bought }} AS line
WHERE NOT EXISTS (SELECT 1 FROM ({{ use("mining/related/holdout#aside") }}) AS aside WHERE aside.tag = line.tag)
{% endblock %}

{% block tried_baskets %}
SELECT count(DISTINCT basket) FROM {{ trials }} AS trial
{% endblock %}

{% block recoded %}
SELECT coded.code, group_id FROM {{ members }} AS member JOIN {{ codes }} AS coded ON coded.item = member.code
{% endblock %}

{% block decoded %}
SELECT a.item AS code, b.item AS other
FROM {{ lists }} AS offer
JOIN {{ codes }} AS a ON a.code = offer.code
JOIN {{ codes }} AS b ON b.code = offer.other
{% endblock %}

{% block best_sellers %}
-- For each item, the best sellers other than itself.
SELECT code, other
FROM (
    SELECT a.item AS code, b.item AS other, row_number() OVER (PARTITION BY a.item ORDER BY b.code DESC) AS place
    FROM {{ codes }} AS a
    JOIN (SELECT item, code FROM {{ codes }} AS coded ORDER BY code DESC LIMIT {{ most + 1 }}) AS b ON b.item <> a.item
) AS ranked
WHERE place <= {{ most }}
{% endblock %}

{% block verdict %}
-- The hit rate, the share of items with a list, and the share of lists with the commonest offer.
SELECT
    hits / (SELECT count(*) FROM {{ trials }} AS trial),
    lists / (SELECT count(*) FROM {{ codes }} AS coded),
    offered / nullif(lists, 0)
FROM (
    SELECT CAST(count(*) AS DOUBLE) AS hits
    FROM (
        SELECT DISTINCT trial.basket, trial.code
        FROM {{ trials }} AS trial
        JOIN {{ offers }} AS offer ON offer.code = trial.code
        JOIN {{ trials }} AS beside ON beside.basket = trial.basket AND beside.code = offer.other
    ) AS hit
) AS tried
CROSS JOIN (SELECT CAST(count(DISTINCT code) AS DOUBLE) AS lists FROM {{ offers }} AS offer) AS listed
CROSS JOIN (
    SELECT max(times) AS offered FROM (SELECT count(*) AS times FROM {{ offers }} AS offer GROUP BY other) AS counted
) AS commonest
{% endblock %}
