{# Reading text files, Parquet and JSON. #}

{% block sniff %}
SELECT Delimiter
FROM sniff_csv({{ path }}, all_varchar = true, header = false, skip = 0, quote = '', comment = '')
WHERE len(Columns) > 1
{% endblock %}

{% block csv %}
read_csv(
    -- Nothing is sniffed and all is text, so 007 stays 007. A malformed row goes to a table of
    -- rejects, which is then checked: an error here would abort the caller's transaction.
    {{ path }}, auto_detect = false, compression = 'none', hive_partitioning = false,
    header = false, skip = {{ skip }}, delim = {{ delimiter|literal }},
    quote = {{ quote|default('"')|literal }}, escape = {{ quote|default('"')|literal }},
    columns = { {% for column in columns %}{{ column|literal }}: 'VARCHAR', {% endfor %} },
    store_rejects = true, rejects_table = '_armine_rejects', rejects_scan = '_armine_reject_scans'
)
{% endblock %}

{% block filled_rows %}
(
    -- Rows of bare separators are how a spreadsheet saves blank lines.
    -- The first field nearly always settles it, which spares the concatenation.
    SELECT * FROM {{ use("sources/files#csv") }}
    WHERE CASE WHEN {{ columns[0]|name }} >= '!' THEN true
        ELSE regexp_matches(concat({{ columns|map("name")|commas }}), '\S') END
)
{% endblock %}

{% block first_reject %}
-- The first malformed row. A line of nothing but spaces and separators is merely blank.
SELECT line, error_type::VARCHAR
FROM temp._armine_rejects
WHERE NOT regexp_full_match(csv_line, '[\s,;|"]*')
ORDER BY line, error_type
LIMIT 1
{% endblock %}

{% block drop_rejects %}
DROP TABLE IF EXISTS temp._armine_rejects;
DROP TABLE IF EXISTS temp._armine_reject_scans
{% endblock %}

{% block lines %}
-- Each line whole, since no file has this delimiter.
SELECT row_number() OVER () AS line, cells
FROM {{ use("sources/files#csv", columns=["cells"], delimiter="\x01\x02", quote="") }}
{% endblock %}

{% block lists %}
-- One JSON array a line.
SELECT row_number() OVER () AS line, cells
FROM read_json(
    {{ path }}, format = 'newline_delimited', records = false, hive_partitioning = false,
    columns = {cells: {{ (item_type ~ "[]")|literal }}}
)
{% endblock %}

{% block baskets %}
(
    -- The filled cells of each line as a list. A line with no filled cell is no basket.
    SELECT line AS {{ tid|name }},
        {% for column, position in fields.items() %}
        cells[{{ position + 1 }}] AS {{ column|name }},
        {% endfor %}
        list_filter(cells, lambda cell, place: cell <> '' AND trim(cell) NOT IN ('', chr(9))
            {% for position in fields.values() %}
            AND place <> {{ position + 1 }}
            {% endfor %}
        ) AS {{ item|name }}
    FROM (
        SELECT line,
            {% if head.text.has_quotes %}
            cells
            {% elif head.delimiter == " " %}
            list_filter(string_split(cells, ' '), lambda cell: cell <> '') AS cells
            {% else %}
            string_split(cells, {{ head.delimiter|literal }}) AS cells
            {% endif %}
        FROM {{ lines }}
    )
    WHERE CASE WHEN cells[1] >= '!' THEN true
        ELSE regexp_matches(array_to_string(cells, ''), '\S') END
)
{% endblock %}

{% block parquet %}
read_parquet([{{ paths|commas }}], union_by_name = true)
{% endblock %}

{% block json %}
read_json(
    -- Types are found from every record, so that none fails to fit later.
    {{ path }}, format = {{ layout|literal }}, sample_size = -1, maximum_object_size = {{ size }},
    compression = 'uncompressed', hive_partitioning = false,
    -- Strings stay text: guessing dates would make one item of the codes 1-2-3 and 01-02-03.
    dateformat = 'no date %Y', timestampformat = 'no date %Y',
    map_inference_threshold = -1, field_appearance_threshold = 0
)
{% endblock %}

{% block json_keys %}
-- The keys of the records, as they are spelled.
SELECT DISTINCT unnest(json_keys(json))
FROM read_json_objects(
    {{ path }}, format = {{ layout|literal }}, maximum_object_size = {{ size }},
    compression = 'uncompressed', hive_partitioning = false
)
{% endblock %}

{% block inexact %}
-- Whether a double, at any depth, is so large that it may stand for several integers.
SELECT 1 FROM {{ grid.rows }}
WHERE false
    {% for column, kind in floats.items() %}
    {% if kind == "DOUBLE" %}
    OR abs({{ column|name }}) >= 9e15
    {% else %}
    OR regexp_matches({{ column|name }}::VARCHAR, 'e\+\d|\d{16}\.')
    {% endif %}
    {% endfor %}
LIMIT 1
{% endblock %}

{% block queried %}
(
    WITH {% for table in names %}{{ table|name }} AS NOT MATERIALIZED (FROM {{ grid.rows }}){% if not loop.last %}, {% endif %}{% endfor %}

    SELECT * FROM ({{ user }})
)
{% endblock %}
