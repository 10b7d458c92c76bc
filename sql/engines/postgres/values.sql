{# Questions about a value whose type is not known until the statement runs. #}
{# coalesce turns a domain into the type beneath it. #}
{% block kind %}
(SELECT CASE
    WHEN typcategory IN ('A', 'C') THEN 'nested'
    WHEN typcategory = 'S' THEN 'text'
    WHEN typcategory = 'E' THEN 'enum'
    WHEN typname = 'float8' THEN 'double'
    WHEN typname = 'float4' THEN 'float'
    WHEN typname = 'numeric' THEN 'decimal'
    WHEN typname IN ('date', 'timestamp') THEN 'local time'
    WHEN typname = 'timestamptz' THEN 'instant'
END FROM pg_type WHERE pg_type.oid = pg_typeof(coalesce({{ value }}, NULL)))
{% endblock %}

{# JSON has ISO dates, whatever DateStyle is. #}
{% block local_time %}replace(to_json({{ value }}) #>> '{}', 'T', ' '){% endblock %}

{% block utc_time %}
replace(to_json(CAST(to_json({{ value }}) #>> '{}' AS timestamptz) AT TIME ZONE 'UTC') #>> '{}', 'T', ' ')
{% endblock %}
