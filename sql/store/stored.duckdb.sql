{% block view %}
{# A relation is lazy, and its run may be replaced before it is read. #}
SELECT * FROM {{ view }}
{% if started %}
WHERE (
    SELECT CASE WHEN CAST(started AS VARCHAR) = {{ started|literal }} THEN TRUE
        ELSE error({{ replaced|literal }}) END
    FROM {{ run }}
)
{% endif %}
{% endblock %}
