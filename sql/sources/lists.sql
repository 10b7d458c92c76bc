{# Rows that each hold a list of items, in the column `item`. #}

{% block unnested %}
{% set cell = item|name %}
(
    -- A row for each item of a list. An empty list leaves one NULL, so that its basket counts.
    SELECT * REPLACE (unnest(CASE WHEN len({{ cell }}) > 0 THEN {{ cell }}[:] ELSE [NULL] END) AS {{ cell }})
    FROM {% if row %}(SELECT *, row_number() OVER () AS {{ row|name }} FROM {{ grid.rows }}){% else %}{{ grid.rows }}{% endif %}

)
{% endblock %}

{% block unnested_on_server %}
{% set others %}{% for column in grid.columns if column != item %}source.{{ column|name }}, {% endfor %}{% endset %}
{% set cell = item|name %}
(
    -- A row for each item of a list, and one for each empty list, in SQL that every server runs.
    SELECT {{ others }}unnest(source.{{ cell }}) AS {{ cell }} FROM {{ grid.rows }} AS source
    UNION ALL
    SELECT {{ others }}NULL FROM {{ grid.rows }} AS source WHERE coalesce(array_length(source.{{ cell }}), 0) < 1
)
{% endblock %}

{% block is_key %}
SELECT count(DISTINCT nullif(trim(CAST({{ column|name }} AS VARCHAR)), '')) = count(*) FROM {{ grid.rows }} AS source
{% endblock %}

{% block spread %}
(SELECT * EXCLUDE ({{ item|name }}), unnest({{ item|name }}) FROM {{ use("sources/lists#unnested") }})
{% endblock %}

{% block without_json %}
(
    SELECT * REPLACE (
        {% for column, kind in mixed.items() %}
        {% if kind == "JSON" %}
        {{ column|name }} ->> '$' AS {{ column|name }},
        {% else %}
        list_transform({{ column|name }}, lambda element: element ->> '$') AS {{ column|name }},
        {% endif %}
        {% endfor %}
    )
    FROM {{ grid.rows }}
)
{% endblock %}

{% block gathered %}
(
    -- Padded baskets, with an item in each cell, as a list column.
    SELECT *, list_filter(
        [{% for column in columns %}{{ column|name }}{% if as_text %}::VARCHAR{% endif %}, {% endfor %}],
        lambda cell: cell::VARCHAR <> ''
    ) AS {{ item|name }}
    FROM {{ grid.rows }}
)
{% endblock %}

{% block split %}
{% set cell = item|name %}
(
    -- A list typed into one cell: in brackets as Python and JSON write it, in braces as R and
    -- PostgreSQL do, as a tuple or R's c(...), or with separators alone.
    SELECT * REPLACE (
        list_filter(
            list_transform(
                coalesce(
                    CASE
                        WHEN {{ cell }} LIKE '[%]' THEN TRY_CAST({{ cell }} AS VARCHAR[])
                        WHEN {{ cell }} IN ('set()', '()', 'character(0)') THEN []
                        WHEN regexp_full_match({{ cell }}, '\{("(\\.|[^"\\])*"|[^{}])*\}|c?\([''"].*\)')
                        THEN list_transform(
                            regexp_extract_all(
                                regexp_replace({{ cell }}, '^c?.(.*).$', '\1', 's'),
                                '\s*("(?:\\.|[^"\\])*"|''(?:\\.|[^''\\])*''|[^,]+)', 1
                            ),
                            lambda part: CASE WHEN regexp_full_match(part, '".*"|''.*''')
                                THEN regexp_replace(part[2:-2], '\\(.)', '\1', 'g') ELSE part END
                        )
                    END,
                    string_split({{ cell }}, {{ mark|literal }})
                ),
                lambda part: trim(part)
            ),
            lambda part: part <> ''
        ) AS {{ cell }}
    )
    FROM {{ grid.rows }}
)
{% endblock %}

{% block nulled %}
{% set marks = nulls|map("literal")|commas %}
(
    -- Marks of missing values as NULL, in a list too.
    SELECT
        {% for column, kind in grid.columns.items() %}
        {% set cell = column|name %}
        {% if kind.endswith("]") %}
        list_transform({{ cell }}, lambda element: CASE WHEN CAST(element AS VARCHAR) NOT IN ({{ marks }}) THEN element END)
        {% else %}
        CASE WHEN CAST({{ cell }} AS VARCHAR) NOT IN ({{ marks }}) THEN {{ cell }} END
        {% endif %}
        AS {{ cell }}{{ sql("" if loop.last else ",") }}
        {% endfor %}
    FROM {{ grid.rows }} AS marked
)
{% endblock %}
