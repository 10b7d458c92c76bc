{% block record %}
SELECT CAST(started AS VARCHAR), "options", details FROM {{ run }}
{% endblock %}

{% block view %}
SELECT * FROM {{ view }}
{% endblock %}
