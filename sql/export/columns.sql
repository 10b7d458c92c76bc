{# The same rows, with each column as one format needs it. #}

{% block rows %}
{# `way` names the block below that converts a `column`, whose name in SQL is `value`. #}
SELECT
    {% for column in columns %}
{{ use("export/columns#" ~ way, column=column, value=column.name|name) }}
        AS {{ heading(column.name)|name }}{{ sql("" if loop.last else ",") }}
    {% endfor %}
FROM (
{{ rows }}
) AS listed
{% endblock %}

{% block csv %}
{# A spreadsheet runs a cell that looks like a formula, unless an apostrophe comes first. #}
    {% if column.is_nested %}
    {{ use("export/columns#as_json") }}
    {% elif column.is_text %}
    CASE WHEN regexp_matches(CAST({{ value }} AS VARCHAR), {{ formula|literal }}) THEN '''' ELSE '' END
        || CAST({{ value }} AS VARCHAR)
    {% else %}
    {{ value }}
    {% endif %}
{% endblock %}

{% block json %}
    {% if column.is_floating %}
    -- JSON has no infinity, and null means 0/0. Python's float() and JavaScript's Number() read these.
    CASE
        WHEN isfinite({{ value }}) THEN to_json({{ value }})
        WHEN isinf({{ value }}) THEN to_json(CASE WHEN {{ value }} > 0 THEN 'Infinity' ELSE '-Infinity' END)
    END
    {% elif column in precise %}
    CAST({{ value }} AS VARCHAR{{ sql(column.brackets) }})
    {% elif column.is_long %}
    {{ use("export/columns#as_json") }}
    {% else %}
    {{ value }}
    {% endif %}
{% endblock %}

{% block parquet %}
{# DuckDB would round a 128-bit integer to a double. #}
    {% if column.is_huge %}
    CAST({{ value }} AS {{ sql("VARCHAR" if column in overflowing else "DECIMAL(38, 0)") }}{{ sql(column.brackets) }})
    {% else %}
    {{ value }}
    {% endif %}
{% endblock %}

{% block matching %}
{# A row, if the text of any value in the column matches. #}
SELECT 1 FROM (
{{ rows }}
) AS listed
WHERE regexp_matches(CAST({{ column.name|name }} AS VARCHAR), {{ pattern|literal }})
LIMIT 1
{% endblock %}

{% block workbook %}
    {% if column.is_nested %}
    CAST({{ use("export/columns#as_json") }} AS VARCHAR)
    {% elif column.is_numeric or column.kind == "BOOLEAN" %}
    {{ value }}
    {% else %}
    CAST({{ value }} AS VARCHAR)
    {% endif %}
{% endblock %}

{% block some_as_text %}
    {% if column in chosen %}
    CAST({{ use("export/columns#as_json") }} AS VARCHAR)
    {% else %}
    {{ value }}
    {% endif %}
{% endblock %}

{% block typed %}
{# Back to the columns' own types. #}
    CAST({{ value }} AS {{ sql(column.kind) }})
{% endblock %}

{% block as_json %}
{% if column.is_long %}
{# to_json would round these. Their text is JSON already, except that .5 needs its 0. #}
CAST(regexp_replace(replace(CAST({{ column.name|name }} AS VARCHAR), ' ', ''), '(^|\D)\.', '\10.', 'g') AS JSON)
{% else %}
to_json({{ column.name|name }})
{% endif %}
{% endblock %}
