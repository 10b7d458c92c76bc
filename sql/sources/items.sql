{# A table with a row for each item. `item` and `key` are the two sides of a line's match to it. #}

{% block keyed %}
SELECT * FROM {{ grid.rows }} AS known WHERE {{ key|name }} IS NOT NULL
{% endblock %}

{% block repeated %}
SELECT one FROM (SELECT {{ value }} AS one FROM {{ grid.rows }} AS known) AS keyed
GROUP BY one HAVING count(*) > 1 ORDER BY one ASC LIMIT 1
{% endblock %}

{% block joined %}
(
    -- Each line with its item's columns. An item that the table lacks keeps its lines.
    SELECT source.*{% for alias, column in added.items() %}, known.{{ column|name }} AS {{ alias|name }}{% endfor %}

    FROM {{ grid.rows }} AS source
    LEFT JOIN {{ items }} AS known ON {{ key }} = {{ item }}
)
{% endblock %}

{% block strangers %}
-- How many items are sold, how many of them the table lacks, and the first of those.
SELECT
    count(*), count(CASE WHEN {{ key }} IS NULL THEN 1 END),
    min(CASE WHEN {{ key }} IS NULL THEN CAST({{ item }} AS VARCHAR) END)
FROM (
    SELECT DISTINCT {{ grid.item|name }} FROM {{ grid.rows }} AS source
    WHERE {{ grid.item|name }} IS NOT NULL AND ({{ kept }})
) AS source
LEFT JOIN {{ items }} AS known ON {{ key }} = {{ item }}
{% endblock %}

{% block groups %}
-- Each item's group on each level. Groups of one name are told apart by their parents.
SELECT
    item_key, item
    {% for _ in levels %}
    {% set n = loop.index %}
    , CAST(CASE
        WHEN above{{ n }} <> '' AND min(above{{ n }}) OVER (PARTITION BY name{{ n }}) <> max(above{{ n }}) OVER (PARTITION BY name{{ n }})
        THEN name{{ n }} || ' (' || substring(above{{ n }}, 3) || ')'
        ELSE name{{ n }}
    END AS VARCHAR) COLLATE "C" AS group{{ n }}
    {% endfor %}
FROM (
    SELECT
        *
        {% for _ in levels %}
        , ''{% for up in range(loop.index + 1, levels|length + 1) %} || coalesce(', ' || name{{ up }}, ''){% endfor %} AS above{{ loop.index }}
        {% endfor %}
    FROM (
        SELECT
            {{ key|name }} AS item_key, {{ item }} AS item
            {% for level, text in levels.items() %}
            , {{ (level ~ "=")|literal }} || ({{ text }}) AS name{{ loop.index }}
            {% endfor %}
        FROM {{ grid.rows }} AS known
    ) AS named
) AS placed
{% endblock %}

{% block nodes %}
{% macro parent(below) %}coalesce({% for up in range(below + 1, levels|length + 1) %}group{{ up }}, {% endfor %}NULL, CAST(NULL AS VARCHAR)){% endmacro %}
-- Each item and each group, under the nearest level that has a value. Only items have a key.
SELECT item AS child, {{ parent(0) }} AS parent, CAST({{ key|literal }} AS VARCHAR) AS "level", item_key
FROM {{ groups }} AS grouped
{% for level in levels %}
UNION ALL
SELECT child, parent, {{ level|literal }}, NULL
FROM (
    SELECT DISTINCT group{{ loop.index }} AS child, {{ parent(loop.index) }} AS parent FROM {{ groups }} AS grouped
) AS linked
WHERE child IS NOT NULL
{% endfor %}
{% endblock %}

{% block sold_group %}
-- An item that is sold under the very name of a group.
SELECT child FROM {{ levels }} AS node
WHERE item_key IS NULL AND child IN (SELECT CAST({{ grid.item|name }} AS VARCHAR) COLLATE "C" FROM {{ grid.rows }} AS source)
LIMIT 1
{% endblock %}
