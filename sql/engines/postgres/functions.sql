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
{% set a, b, c = (a, b, c | default(1)) if b is defined else (0, a, 1) %}
ARRAY(SELECT GENERATE_SERIES({{ a }}, {{ b }} - SIGN({{ c }})::INT, {{ c }}))
{% endblock %}

{# ---- Types, by sqlglot's names for them. #}
{% block INT128 %}DECIMAL{% endblock %}
{% block UINT %}INT{% endblock %}
{% block UBIGINT %}BIGINT{% endblock %}

{# ---- Operators, by the names of sqlglot's nodes, and the forms that rules ask for. #}

{% block BitwiseLeftShift %}
{{ a }} << CAST({{ b }} AS INT)
{% endblock %}

{% block BitwiseRightShift %}
{{ a }} >> CAST({{ b }} AS INT)
{% endblock %}

{% block BitwiseXor %}
({{ a }} # {{ b }})
{% endblock %}

{# Also for a range: the planner expects 10 rows of a list, but 1,000 of a series. #}
{% block Explode %}
UNNEST({{ a }})
{% endblock %}

{# / alone would not truncate a NUMERIC, and DIV would turn an integer into one. #}
{% block IntDiv %}
(({{ a }} - {{ a }} % {{ b }}) / {{ b }})
{% endblock %}

{% block Log %}
(LN({{ b }}) / LN({{ a }}::FLOAT8))
{% endblock %}

{% block FromHex %}
('x' || LPAD({{ a }}, 16, '0'))::BIT(64)::BIGINT
{% endblock %}

{# A join cannot hash IS NOT DISTINCT FROM, but arrays compare their NULLs as equal. #}
{% block SameOrBothNull %}
ARRAY[{{ a }}] = ARRAY[{{ b }}]
{% endblock %}

{# NOT IN turns quadratic once its subquery outgrows work_mem. #}
{% block NotIn %}
NOT EXISTS (SELECT 1 FROM {{ b }} AS _listed (_one) WHERE _one = {{ a }})
{% endblock %}
