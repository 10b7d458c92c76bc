{# Store a source, `grid`, as a (tid, item) table. #}

{% block pairs %}
-- Each pair of a basket key and an item, with the number of source rows that held it.
SELECT
    {% if grid.tid|length == 1 %}
    source.{{ grid.tid[0]|name }} AS key,
    {% else %}
    CASE WHEN true{% for column in grid.tid %} AND source.{{ column|name }} IS NOT NULL{% endfor %}

        THEN struct_pack({% for column in grid.tid %}k{{ loop.index }} := source.{{ column|name }}{{ sql("" if loop.last else ", ") }}{% endfor %})
    END AS key,
    {% endif %}
    source.{{ grid.item|name }} AS item, coalesce(({{ kept }}), false) AS is_kept, count(*) AS lines
FROM {{ grid.rows }} AS source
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
SELECT {{ sql("key" if grid.tid|length == 1 else "dense_rank() OVER (ORDER BY key)") }} AS tid, item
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

{% block schema %}
-- The schema of this name in any case, or else the current one, as its database spells it.
SELECT min(schema_name)
FROM duckdb_schemas()
WHERE database_name = current_database()
    AND lower(schema_name) = lower(coalesce(nullif({{ schema|literal }}, ''), current_schema()))
{% endblock %}
