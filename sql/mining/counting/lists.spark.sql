{% block in_order %}
{% if mostly_distinct %}
-- Counting within each partition first would merge few pairs, so their first items are shared out.
        CLUSTER BY code1
{% endif %}
{% endblock %}

{# Spark interprets a lambda for each element, but compiles this. Partners all follow their owner. #}
{% block partners_only %}
list_sort(list_intersect(codes, partners))
{% endblock %}
