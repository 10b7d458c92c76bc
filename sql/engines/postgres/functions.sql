{# DuckDB's functions in PostgreSQL's words. Their arguments are a, b and c,
   and a lambda among them gives its parameters x and y, and its body. #}

{% block arg_min %}
(ARRAY_AGG({{ a }} ORDER BY {{ b }}))[1]
{% endblock %}

{% block bit_count %}
BIT_COUNT(CAST({{ a }} AS BIT(64)))
{% endblock %}

{# Only PL/pgSQL can raise, but a failed cast shows its text. The subquery delays it. #}
{% block error %}
CAST((SELECT CAST({{ a }} AS TEXT)) AS BOOLEAN)
{% endblock %}

{# PostgreSQL raises an error on underflow. #}
{% block exp %}
(SELECT CASE WHEN _power < -690 THEN 0 ELSE EXP(_power) END
FROM (SELECT CAST({{ a }} AS DOUBLE PRECISION) OFFSET 0) AS _once (_power))
{% endblock %}

{% block hex %}
UPPER(TO_HEX({{ a }}))
{% endblock %}

{% block len %}
CARDINALITY({{ a }})
{% endblock %}

{% block lgamma %}
{{ use("engines/lgamma") }}
{% endblock %}

{% block list_bit_xor %}
(SELECT BIT_XOR(_one) FROM (SELECT UNNEST({{ a }})) AS _each (_one))
{% endblock %}

{% block list_contains %}
({{ b }} = ANY({{ a }}))
{% endblock %}

{# Here and below: in FROM, UNNEST would first store its rows, which takes twice as long. #}
{% block list_filter %}
ARRAY(SELECT {{ x }} FROM (SELECT UNNEST({{ a }})) AS _each ({{ x }}) WHERE {{ body }})
{% endblock %}

{% block list_has_any %}
({{ a }} && {{ b }})
{% endblock %}

{% block list_reduce %}
(WITH RECURSIVE _list (_all) AS MATERIALIZED (SELECT {{ a }}),
    _fold (_done, {{ x }}) AS (SELECT 0, {{ c }}
    UNION ALL SELECT _done + 1, {{ body }}
    FROM _fold, _list, LATERAL (SELECT _all[_done + 1]) AS _each ({{ y }})
    WHERE _done < CARDINALITY(_all))
SELECT {{ x }} FROM _fold ORDER BY _done DESC LIMIT 1)
{% endblock %}

{% block list_sort %}
ARRAY(SELECT UNNEST({{ a }}) ORDER BY 1)
{% endblock %}

{% block list_sum %}
(SELECT SUM(_one) FROM (SELECT UNNEST({{ a }})) AS _each (_one))
{% endblock %}

{% block list_transform %}
ARRAY(SELECT {{ body }} FROM (SELECT UNNEST({{ a }})) AS _each ({{ x }}))
{% endblock %}

{% block range %}
ARRAY(SELECT GENERATE_SERIES({{ a }}, {{ b }} - SIGN({{ c }})::INT, {{ c }}))
{% endblock %}
