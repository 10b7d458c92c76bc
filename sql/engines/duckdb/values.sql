{# Questions about a value whose type is not known until the statement runs. #}
{% block kind %}
CASE
    WHEN regexp_matches(typeof({{ value }}), '\]$|^(STRUCT|MAP|UNION)') THEN 'nested'
    WHEN typeof({{ value }}) = 'VARCHAR' THEN 'text'
    WHEN typeof({{ value }}) = 'TIMESTAMP WITH TIME ZONE' THEN 'instant'
    ELSE lower(split_part(typeof({{ value }}), '(', 1))
END
{% endblock %}

{% block local_time %}CAST({{ value }} AS VARCHAR){% endblock %}

{# Infinity has no epoch. #}
{% block utc_time %}
coalesce(CAST(make_timestamp(epoch_us(TRY_CAST({{ value }} AS TIMESTAMPTZ))) AS VARCHAR), CAST({{ value }} AS VARCHAR))
{% endblock %}
