{# Carts as lines of (tid1, ..., segment_id, item), and what their items mean to a run. #}

{% block named %}
-- The frequent items that the user may mean by some texts.
{% set typed %}{% for one in texts %}lower(trim({{ one|literal }})){{ sql("" if loop.last else ", ") }}{% endfor %}{% endset %}
SELECT DISTINCT {{ text(sql("item")) }}, label
FROM {{ items }} AS known
WHERE lower(trim({{ text(sql("item")) }})) IN ({{ typed }}) OR lower(trim(label)) IN ({{ typed }})
{% endblock %}

{% block one %}
(
    SELECT {{ segment_id }} AS segment_id, item
    FROM (VALUES {% for item in cart %}({{ item|literal }}){{ sql("" if loop.last else ", ") }}{% endfor %}) AS cart (item)
)
{% endblock %}

{% block many %}
(
    -- The lines of the carts, each in the segment whose rules it follows.
    SELECT {% for tid in lines.tids %}{{ tid }} AS tid{{ loop.index }}, {% endfor %}segments.segment_id, {{ item }} AS item
    FROM {{ lines.rows }} AS line
    JOIN {{ segments }} AS segments
    {% if segment_id is none %}
        ON {{ text(sql("segments.segment")) }} IS NOT DISTINCT FROM {{ text(sql("line.segment")) }}
    {% else %}
        ON segment_id = {{ segment_id }}
    {% endif %}
    WHERE {{ lines.has_tid }}
)
{% endblock %}

{% block segments %}
SELECT DISTINCT CAST(segment AS VARCHAR) FROM {{ lines.rows }} AS line
{% endblock %}

{% block meanings %}
(
    -- The frequent items that a cart holds if it holds an item: that item, and its ancestors.
    SELECT known.segment_id, {{ carts.key(sql("known.item")) }} AS item, known.item_id
    FROM {{ items }} AS known
    UNION ALL
    SELECT known.segment_id, {{ carts.key(sql("known.item")) }}, link.ancestor_id
    FROM {{ items }} AS known
    JOIN {{ ancestors }} AS link ON link.item_id = known.item_id
    {% if lineage %}
    -- An item may be rare though its ancestors are frequent. An excluded one brings none of them.
    UNION ALL
    SELECT known.segment_id, {{ carts.key(sql("lineage.item")) }}, known.item_id
    FROM (
        SELECT item, ancestor
        FROM (SELECT item, CAST(item AS VARCHAR) AS label, ancestor FROM {{ lineage }} AS link) AS named
        WHERE NOT {{ excluded }}
    ) AS lineage
    JOIN {{ items }} AS known ON {{ text(sql("known.item")) }} = {{ text(sql("lineage.ancestor")) }}
    {% endif %}
)
{% endblock %}

{% block unknown %}
-- The carts' items, those that no rule can use first, with the number of all and of the others.
WITH met AS MATERIALIZED (
    SELECT line.item, max(CASE WHEN meaning.item_id IS NULL THEN 0 ELSE 1 END) AS is_known
    FROM (SELECT DISTINCT segment_id, item FROM {{ carts.lines }} AS line WHERE item IS NOT NULL) AS line
    LEFT JOIN {{ meanings }} AS meaning
        ON meaning.segment_id = line.segment_id AND meaning.item = {{ carts.key(sql("line.item")) }}
    GROUP BY line.item
)
SELECT item, is_known, items, known_items
FROM met
CROSS JOIN (SELECT count(*) AS items, sum(is_known) AS known_items FROM met) AS totals
ORDER BY is_known ASC, item ASC
LIMIT 10
{% endblock %}
