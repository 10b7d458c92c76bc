{# Text columns as numbers and dates. A `way` is a spelling of them, as in spellings.py. #}

{% block stage %}
-- The typed rows, with a flag on each row where a value did not fit its column's type.
SELECT
    {% for column in grid.columns %}
    {% if column in choices %}_armine_value_{{ loop.index }}{% else %}raw.{{ column|name }}{% endif %} AS {{ column|name }},
    {% endfor %}
    false
    {% for column in grid.columns %}
    {% if choices.get(column) %}
    OR CASE WHEN _armine_value_{{ loop.index }} IS NULL
        THEN {{ use("sources/types#tidy", text="raw"|name(column)) }} IS NOT NULL END
    {% endif %}
    {% endfor %}
    AS _armine_misfit
FROM (
    SELECT *
        {% for column in grid.columns %}
        {% if column in choices %}
        {% set raw, way = "raw"|name(column), choices[column]|first|default(none) %}
        {% set tidy = use("sources/types#tidy", text=raw) %}
        {% if not way %}
        , {{ tidy }}
        {% elif way.quick and not nulls %}{# a mark such as -999 would pass the quick test #}
        {% set cast = ("_armine_cast_" ~ loop.index)|name %}
        , CASE WHEN {{ use("sources/types#" ~ way.quick, text=raw, value=cast) }} THEN {{ cast }}
            ELSE {{ use("sources/types#value", way=way, text=tidy) }} END
        {% else %}
        , {{ use("sources/types#value", way=way, text=tidy) }}
        {% endif %}
        AS _armine_value_{{ loop.index }}
        {% endif %}
        {% endfor %}
    FROM (
        SELECT *
            {% for column in grid.columns %}
            {% if choices.get(column) %}
            , TRY_CAST(raw.{{ column|name }} AS {{ sql(choices[column][0].type) }}) AS _armine_cast_{{ loop.index }}
            {% endif %}
            {% endfor %}
        FROM {{ grid.rows }} AS raw
    ) AS raw
) AS raw
{% endblock %}

{% block misfit %}
SELECT 1 FROM {{ table }} WHERE _armine_misfit LIMIT 1
{% endblock %}

{% block staged %}
(SELECT * EXCLUDE (_armine_misfit) FROM {{ table }})
{% endblock %}

{% block verdicts %}
-- Whether every value is spelled in each way, and one that a rival spelling reads differently.
SELECT
    {% for column, ways in tried.items() %}
    [
        {% for way in ways %}
        {% set text = column|name %}
        {% set value = use("sources/types#value", way=way, text=text) %}
        struct_pack(
            fits := bool_and({{ value }} IS NOT NULL) FILTER ({{ text }} IS NOT NULL),
            disputed := min({{ text }}) FILTER ({{ value }} <> {{
                use("sources/types#value", way=rivals[way], text=text) if way in rivals else sql("NULL")
            }})
        ),
        {% endfor %}
    ],
    {% endfor %}
FROM (
    SELECT
        {% for column in tried %}
        {{ use("sources/types#tidy", text="raw"|name(column)) }} AS {{ column|name }},
        {% endfor %}
    FROM {{ grid.rows }} AS raw
)
{% endblock %}

{% block numbers %}
-- A value that is no number in any spelling, and one that is.
SELECT min(text) FILTER (number IS NULL), max(text) FILTER (number IS NOT NULL)
FROM (
    SELECT text, coalesce(
        {% for way in ways %}
        {{ use("sources/types#value", way=way, text=sql("text")) }},
        {% endfor %}
        NULL
    ) AS number
    FROM (SELECT DISTINCT {{ column|name }}::VARCHAR AS text FROM {{ grid.rows }})
)
{% endblock %}

{# Trimmed, with composed accents, and NULL if it is empty or marks a missing value. #}
{% block tidy %}
{% set tidy %}
CASE
    -- Nearly all text is ASCII with no space at either end, which is quick to see.
    WHEN {{ text }} >= '!' AND NOT suffix({{ text }}, ' ') AND NOT suffix({{ text }}, chr(9))
        AND strlen({{ text }}) = length({{ text }}) THEN {{ text }}
    ELSE nullif(nfc_normalize(trim(replace(trim({{ text }}), chr(160), ' '), chr(9) || chr(65279) || ' ')), '')
END
{%- endset %}
{% if nulls %}
CASE WHEN {{ tidy }} NOT IN ({{ nulls|map("literal")|commas }}) THEN {{ tidy }} END
{% else %}
{{ tidy }}
{% endif %}
{% endblock %}

{# The value, or NULL if the text is not spelled this way. #}
{% block value %}
CASE WHEN regexp_full_match({{ text }}, {{ way.pattern|literal }})
    THEN TRY_CAST({{ use("sources/types#" ~ way.standard) }} AS {{ sql(way.type) }}) END
{% endblock %}

{# Each spelling in the standard one. #}
{% block as_written %}{{ text }}{% endblock %}
{% block digits_and_point %}regexp_replace({{ text }}, '[^-0-9.]', '', 'g'){% endblock %}
{% block digits_and_comma %}replace(regexp_replace({{ text }}, '[^-0-9,]', '', 'g'), ',', '.'){% endblock %}
{% block day_first %}regexp_replace({{ text }}, '^(\d+).(\d+).(\d+)', '\3-\2-\1'){% endblock %}
{% block month_first %}regexp_replace({{ text }}, '^(\d+).(\d+).(\d+)', '\3-\1-\2'){% endblock %}
{% block month_name %}try_strptime(replace({{ text }}, '-', ' '), '%d %b %Y'){% endblock %}

{# Cheap tests that a plain cast gave the right value, which spare most rows the pattern. #}
{% block round_trip %}{{ value }}::VARCHAR = {{ text }}{% endblock %}

{# A number with as many digits as its text has characters, unless as in 1e2. #}
{% block plain_integer %}
{{ value }} >= [1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000][strlen({{ text }})]
    AND {{ text }} >= '1' AND {{ value }} % 10 <> 0 OR {{ use("sources/types#round_trip") }}
{% endblock %}

{% block plain_decimal %}
({{ text }} BETWEEN '1' AND ':' OR prefix({{ text }}, '0.')) AND strlen({{ text }}) < 16
    AND NOT contains({{ text }}, '_') AND isfinite({{ value }})
{% endblock %}
