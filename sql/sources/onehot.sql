{# One-hot tables. `reserved` are the columns that give no items. #}

{% block marks %}
-- For each row, the cells that are ticked or that make no sense (NULL).
-- Most cells fail a first cheap test, so the full verdict is reached for few.
-- Flags and numbers are compared as they are, which is far cheaper than as text.
{% set leading %}{% for column in reserved %}{{ column|name }}, {% endfor %}{% endset %}
{% set cast = types|length > 1 or as_text and "VARCHAR" not in types %}
{% set as_one_type = sql("" if not cast else "::VARCHAR" if as_text else "::DOUBLE") %}
SELECT {{ leading }}row_number() OVER () AS _armine_row,
    list_filter(
        list_transform(
            list_filter(
                list_transform(_armine_cells, lambda cell, place: {place: place, cell: cell}),
                lambda mark: mark['cell']{{ sql(" <> '0'" if as_text else "::DOUBLE > 0") }}
            ),
            lambda mark: {place: mark['place'], cell: mark['cell'], ticked:
                {% if as_text %}
                CASE
                    WHEN lower(trim(mark['cell'])) IN ({{ absent|map("lower")|map("literal")|commas }}) THEN false
                    WHEN lower(trim(mark['cell'])) IN ({{ present|map("literal")|commas }}) THEN true
                    -- A quantity. Whether a comma groups digits or starts decimals, the sign is the same.
                    ELSE nullif(TRY_CAST(replace(mark['cell'], ',', '') AS DOUBLE), 'nan') > 0
                END
                {% else %}
                NOT isnan(mark['cell']::DOUBLE)
                {% endif %}
            }
        ),
        lambda mark: mark['ticked'] IS NOT false
    ) AS _armine_marks
FROM (
    SELECT {{ leading }}[{% for column in items %}{{ column|name }}{{ as_one_type }}, {% endfor %}] AS _armine_cells
    FROM {{ grid.rows }}
)
{% endblock %}

{% block unknown_mark %}
-- The first cell that says neither yes nor no.
SELECT _armine_row, mark.place, mark.cell::VARCHAR
FROM (SELECT _armine_row, unnest(_armine_marks) AS mark FROM {{ marks }})
WHERE mark.ticked IS NULL
ORDER BY 1, 2
LIMIT 1
{% endblock %}

{% block repeats %}
SELECT count(DISTINCT {{ key|name }}) < count(*) FROM {{ marks }}
{% endblock %}

{% block lines %}
{% set leading %}{% for column in columns[:-2] %}{{ column|name }}, {% endfor %}{% endset %}
(
    -- A row for each ticked cell, named after its column. A row with none leaves one NULL.
    SELECT {{ leading }}_armine_row AS {{ columns[-2]|name }}, _armine_heading AS {{ columns[-1]|name }}
    FROM (
        SELECT {{ leading }}_armine_row,
            unnest(CASE WHEN len(_armine_marks) > 0 THEN _armine_marks ELSE [NULL] END).place
                AS _armine_place
        FROM {{ marks }}
    )
    LEFT JOIN (
        SELECT generate_subscripts(headings, 1) AS _armine_place,
            unnest(headings) AS _armine_heading
        FROM (SELECT [{{ headings|map("literal")|commas }}] AS headings)
    ) USING (_armine_place)
)
{% endblock %}
