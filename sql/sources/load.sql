{# Store a source, `it`, as a (tid, item) table. #}

{% block pairs %}
-- Each pair of a basket key and an item, with the number of source rows that held it.
SELECT
    {% if it.tid|length == 1 %}
    source.{{ it.tid[0]|name }} AS key,
    {% else %}
    CASE WHEN true{% for column in it.tid %} AND source.{{ column|name }} IS NOT NULL{% endfor %}

        THEN struct_pack({% for column in it.tid %}k{{ loop.index }} := source.{{ column|name }}{{ sql("" if loop.last else ", ") }}{% endfor %})
    END AS key,
    {% endif %}
    source.{{ it.item|name }} AS item, coalesce(({{ kept }}), false) AS is_kept, count(*) AS lines
FROM {{ it.rows }} AS source
GROUP BY 1, 2, 3
{% endblock %}

{% block skipped %}
-- The rows that leave no trace: filtered out, with no key, or with no item in a filled basket.
SELECT sum(lines) FILTER (NOT is_kept), sum(lines) FILTER (is_kept AND key IS NULL),
    sum(lines) FILTER (
        is_kept AND item IS NULL AND key IN (SELECT key FROM {{ pairs }} WHERE is_kept AND item IS NOT NULL)
    )
FROM {{ pairs }}
{% endblock %}

{% block table %}
-- A NULL item stays only where it stands for an empty basket.
CREATE OR REPLACE TABLE {{ target }} AS
WITH kept AS NOT MATERIALIZED (FROM {{ pairs }} WHERE is_kept AND key IS NOT NULL)
SELECT {{ sql("key" if it.tid|length == 1 else "dense_rank() OVER (ORDER BY key)") }} AS tid, item
FROM (
    SELECT key, item FROM kept WHERE item IS NOT NULL
    UNION ALL
    SELECT key, item
    FROM (FROM kept WHERE item IS NULL) AS empty
    ANTI JOIN (FROM kept WHERE item IS NOT NULL) AS filled USING (key)
)
ORDER BY 1, 2
{% endblock %}

{% block counts %}
SELECT count(*), count(DISTINCT tid), count(DISTINCT item) FROM {{ table }}
{% endblock %}

{% block schemas %}
-- The current schema, and all that its database has.
SELECT current_schema(), list(schema_name)
FROM duckdb_schemas()
WHERE database_name = current_database()
{% endblock %}
