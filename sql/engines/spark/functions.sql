{# DuckDB's functions in Spark's words. Their arguments are a, b and c,
   and a lambda among them gives its parameters x and y, and its body. #}

{% block arg_min %}
MIN_BY({{ a }}, {{ b }})
{% endblock %}

{% block error %}
CAST(RAISE_ERROR({{ a }}) AS BOOLEAN)
{% endblock %}

{% block len %}
ARRAY_SIZE({{ a }})
{% endblock %}

{% block lgamma %}
{{ use("engines/lgamma") }}
{% endblock %}

{% block list_bit_xor %}
AGGREGATE({{ a }}, 0L, (_total, _one) -> _total ^ _one)
{% endblock %}

{% block list_contains %}
ARRAY_CONTAINS({{ a }}, {{ b }})
{% endblock %}

{% block list_filter %}
FILTER({{ a }}, {{ x }} -> {{ body }})
{% endblock %}

{% block list_has_any %}
ARRAYS_OVERLAP({{ a }}, {{ b }})
{% endblock %}

{% block list_intersect %}
ARRAY_INTERSECT({{ a }}, {{ b }})
{% endblock %}

{% block list_reduce %}
AGGREGATE({{ a }}, {{ c }}, ({{ x }}, {{ y }}) -> {{ body }})
{% endblock %}

{% block list_sort %}
SORT_ARRAY({{ a }})
{% endblock %}

{% block list_sum %}
AGGREGATE({{ a }}, 0D, (_total, _one) -> _total + _one)
{% endblock %}

{% block list_transform %}
TRANSFORM({{ a }}, {{ x }} -> {{ body }})
{% endblock %}

{% block range %}
{% set a, b, c = (a, b, c | default(1)) if b is defined else (0, a, 1) %}
IF(({{ b }} - {{ a }}) * {{ c }} > 0, SEQUENCE({{ a }}, {{ b }} - INT(SIGN({{ c }})), {{ c }}), ARRAY())
{% endblock %}

{# ---- Types, by sqlglot's names for them. #}
{% block INT128 %}DECIMAL(38, 0){% endblock %}
{% block UINT %}INT{% endblock %}
{% block UBIGINT %}BIGINT{% endblock %}

{# ---- Operators, by the names of sqlglot's nodes, and the forms that rules ask for. #}

{% block ArrayToString %}
ARRAY_JOIN(CAST({{ a }} AS ARRAY<STRING>), {{ b }})
{% endblock %}

{% block BitwiseXor %}
({{ a }} ^ {{ b }})
{% endblock %}

{# Text that is made from bytes has no collation. Spark 3.5 lacks the function `collate`. #}
{% block Collate %}
CAST(CAST({{ a }} AS BINARY) AS STRING)
{% endblock %}

{% block FromHex %}
CAST(CONV({{ a }}, 16, 10) AS BIGINT)
{% endblock %}

{% block Element %}
GET({{ a }}, INT({{ b }}) - 1)
{% endblock %}

{% block Elements %}
SLICE({{ a }}, {{ b }}, {% if c is defined %}GREATEST({{ c }} - {{ b }} + 1, 0){% else %}ARRAY_SIZE({{ a }}){% endif %})
{% endblock %}

{# A set takes far more memory. #}
{% block DistinctList %}
SORT_ARRAY(ARRAY_DISTINCT(COLLECT_LIST({{ a }})))
{% endblock %}

{# Spark collects in no order, so the values are sorted afterwards, beside their keys. #}
{% block OrderedList %}
SORT_ARRAY(COLLECT_LIST(IF({{ a }} IS NULL, NULL, NAMED_STRUCT('place', {{ b }}, 'value', {{ a }})))).value
{% endblock %}
