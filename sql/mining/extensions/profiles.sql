{# Sizes 1 to 3 are one class, or a pair that fills its baskets would explain itself. Sizes up to 16
   have a class each, and later classes are a tenth wide: in a wider one, size would still link
   the items. #}
{% block size_class %}
CAST(CASE
    WHEN {{ size }} <= 3 THEN least({{ size }}, 1)
    WHEN {{ size }} <= 16 THEN {{ size }} - 2
    ELSE floor(10 * ln(CAST({{ size }} AS DOUBLE))) - 13
END AS INTEGER)
{% endblock %}

{% block counted %}
-- Size profiles: the baskets of each class of size that hold each frequent item.
SELECT item_id, size_class, count(*) AS baskets
FROM {{ use("mining/extensions/profiles#sized_lines") }} AS line
JOIN {{ items.table }} AS item USING (code)
GROUP BY item_id, size_class
{% endblock %}

{% block sized_lines %}
(
{% if baskets.lineage %}
{% set lines = baskets.lines %}
    -- A basket's size is that of what was sold, without the ancestors.
    SELECT code, {{ use("mining/extensions/profiles#size_class", size=sql("size")) }} AS size_class
    FROM (
        SELECT code, sum(max(is_sold)) OVER (PARTITION BY segment_id, {{ lines.tids|commas }}) AS size
        FROM (
            SELECT {{ lines.key }}, item, 1 AS is_sold FROM {{ lines.rows }} AS line
            UNION ALL
            SELECT {{ lines.key }}, item, 0 FROM {{ baskets.extended_lines.rows }} AS line
        ) AS line
        JOIN {{ baskets.codes.table }} AS coded ON {{ lines.same_item }}
        WHERE {{ lines.has_tid }} AND code IS NOT NULL
        GROUP BY segment_id, {{ lines.tids|commas }}, code
    ) AS sized
{% else %}
    SELECT size_class, unnest(codes) AS code
    FROM (
        SELECT codes, {{ use("mining/extensions/profiles#size_class", size=sql("len(codes)")) }} AS size_class
        FROM {{ baskets.packed }} AS basket
    ) AS sized
{% endif %}
)
{% endblock %}

{% block of_one_size %}
-- Size profiles, where all the baskets of a segment are of one size.
SELECT item_id, {{ use("mining/extensions/profiles#size_class", size=sql("size")) }} AS size_class, support_count AS baskets
FROM {{ items.table }} AS item
JOIN {{ baskets.sizes }} AS sizes USING (segment_id)
{% endblock %}

{% block extent %}
SELECT
    min(code), max(code) - min(code) + 1,
    {{ use("mining/extensions/profiles#size_class", size=baskets.longest) }} + 1
FROM {{ items.table }} AS item
{% endblock %}

{% block in_array %}
-- Size profiles, counted in an array with a slot for each item and class. The % shows its bounds.
SELECT CAST(start + code AS UINTEGER) % {{ codes * classes }} AS slot, count(*) AS baskets
FROM (
    {{ use("mining/counting/lists#shared_out", baskets=baskets.packed) }}
    SELECT start, unnest(codes) AS code
    FROM (
        SELECT codes, {{ use("mining/extensions/profiles#size_class", size=sql("len(codes)")) }} * {{ codes }} - {{ first_code }} AS start
        FROM basket
    ) AS sized
) AS line
WHERE code BETWEEN {{ first_code }} AND {{ first_code + codes - 1 }}
GROUP BY slot
{% endblock %}

{% block from_array %}
SELECT item_id, CAST(slot // {{ codes }} AS INTEGER) AS size_class, counted.baskets
FROM {{ slots }} AS counted
JOIN {{ items.table }} AS item ON item.code = slot % {{ codes }} + {{ first_code }}
{% endblock %}
