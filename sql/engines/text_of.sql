{# A value as text that is the same on every engine, and that no other value of its type has.
   Each branch starts from the engine's own text, so that it compiles for a value of any type. #}
{% block any %}
CASE {{ kind }}
    WHEN 'double' THEN {{ use("engines/text_of#floating", type=sql("DOUBLE")) }}
    WHEN 'float' THEN {{ use("engines/text_of#floating", type=sql("FLOAT")) }}
    WHEN 'decimal' THEN {{ use("engines/text_of#number") }}
    WHEN 'local time' THEN {{ local_time }}
    WHEN 'instant' THEN {{ utc_time }}
    ELSE {{ text }}
END
{% endblock %}

{# Engines round the digits of a large whole number in their own ways, but a BIGINT has them all. #}
{% block floating %}
{% set number %}CAST(CAST({{ text }} AS {{ type }}) AS DOUBLE){% endset %}
CASE
        WHEN NOT abs({{ number }}) < 9.2e18 THEN {{ use("engines/text_of#number") }}
        WHEN {{ number }} = floor({{ number }}) THEN CAST(CAST({{ number }} AS BIGINT) AS VARCHAR)
        ELSE {{ use("engines/text_of#number") }}
    END
{% endblock %}

{# A number in full, with no exponent and no zeros at the end of its fraction. #}
{% block number %}
{% set written %}lower({{ text }}){% endset %}
{% set sign %}CASE WHEN {{ text }} LIKE '-%' THEN '-' ELSE '' END{% endset %}
{% set digits %}rtrim(replace(ltrim(split_part({{ written }}, 'e', 1), '-'), '.', ''), '0'){% endset %}
{% set power %}CAST(split_part({{ written }}, 'e', 2) AS INTEGER){% endset %}
CASE
        WHEN {{ written }} LIKE '%.%' AND NOT {{ written }} LIKE '%e%' THEN rtrim(rtrim({{ text }}, '0'), '.')
        WHEN NOT {{ written }} LIKE '%e%' THEN replace({{ written }}, 'infinity', 'inf')
        WHEN {{ digits }} = '' THEN '0'
        WHEN {{ power }} < 0 THEN {{ sign }} || '0.' || repeat('0', -1 - {{ power }}) || {{ digits }}
        ELSE {{ sign }} || rtrim(rpad({{ digits }}, {{ power }} + 1, '0') || '.' || substring({{ digits }}, {{ power }} + 2), '.')
    END
{% endblock %}
