{# Questions about a value whose type is not known until the statement runs. #}
{% block kind %}
CASE
    WHEN typeof({{ value }}) RLIKE '^(array|struct|map)' THEN 'nested'
    WHEN typeof({{ value }}) LIKE 'string%' THEN 'text'
    WHEN typeof({{ value }}) = 'timestamp' THEN 'instant'
    ELSE split_part(typeof({{ value }}), '(', 1)
END
{% endblock %}

{% block local_time %}CAST({{ value }} AS STRING){% endblock %}

{# A cast would use the session's time zone, in which one hour of autumn comes twice. #}
{% block utc_time %}
regexp_replace(get_json_object(to_json(
    named_struct('time', {{ value }}),
    map('timeZone', 'UTC', 'timestampFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS')
), '$.time'), '[.]?0{1,6}$', '')
{% endblock %}
