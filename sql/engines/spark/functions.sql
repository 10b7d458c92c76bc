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
IF(({{ b }} - {{ a }}) * {{ c }} > 0, SEQUENCE({{ a }}, {{ b }} - INT(SIGN({{ c }})), {{ c }}), ARRAY())
{% endblock %}
