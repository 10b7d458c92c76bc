{# Spark interprets a lambda for each element, but compiles this. Partners all follow their owner. #}
{% block partners_only %}
list_sort(list_intersect(codes, partners))
{% endblock %}
