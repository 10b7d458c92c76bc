{% block coded_lines %}
{% set code = sql("coalesce(common.code, rare.code)" if lines.segmented else "code") %}
SELECT {% if distinct %}DISTINCT {% endif %}{{ key }}, {{ code }}{{ sql(" AS code" * lines.segmented) }}
{%- if lines.has_customer %}, {% if distinct %}min(customer) OVER (PARTITION BY {{ key }}) AS {% endif %}customer{% endif +%}
FROM {{ lines.rows }} AS line
{% if lines.segmented %}
JOIN (SELECT segment, segment_id FROM {{ codes.table }} AS coded WHERE item IS NULL) AS segments
    ON segments.segment IS NOT DISTINCT FROM line.segment
LEFT JOIN (SELECT segment_id AS owner, item, code FROM {{ codes.table }} AS coded) AS common
    ON common.owner = segment_id AND common.item = line.item
LEFT JOIN (SELECT item, code FROM {{ codes.table }} AS coded WHERE segment_id IS NULL) AS rare
    ON rare.item = CASE WHEN common.code IS NULL THEN line.item END
{% else %}
{% if codes.uncoded_lines != 0 %}LEFT {% endif %}JOIN {{ codes.table }} AS coded ON coded.item = line.item
{% endif %}
WHERE {{ lines.has_tid }}
{% if piece %}
    AND {{ piece.holds(hashed_tids) }}
{% endif %}
{% endblock %}

{% block transactions %}
-- The (tid, item) table: each item once in each basket, as its code.
{{ use("mining/prepare/baskets#coded_lines", distinct=true, piece=none) }}
{% endblock %}

{% block packed %}
-- Pack the lines: one row a basket, with its codes in order and each only once.
SELECT
    {% if not lines.segmented %}0 AS {% endif %}segment_id,{{ sql(" min(customer) AS customer," * lines.has_customer) }}
    coalesce(
        list(DISTINCT code ORDER BY code ASC) FILTER (WHERE code IS NOT NULL), CAST([] AS INTEGER[])
    ) AS codes
FROM {{ coded }} AS coded
GROUP BY {{ key }}
{% endblock %}

{# Whether the lines should be sorted before they are packed. Here packing sorts by itself. #}
{% block are_scattered %}
SELECT FALSE
{% endblock %}

{% block sorted_lines %}
{{ use("mining/prepare/baskets#coded_lines", distinct=false) }}
ORDER BY {{ key }}, code ASC
{% endblock %}

{% block sizes %}
-- How many baskets there are of each size.
SELECT segment_id, CAST(size AS INTEGER) AS size, count(*) AS baskets
FROM (
{% if transactions %}
    SELECT {% if not lines.segmented %}0 AS {% endif %}segment_id, count(code) AS size
    FROM {{ transactions }} AS line
    GROUP BY {{ key }}
{% else %}
    SELECT segment_id, len(codes) AS size FROM {{ packed }} AS basket
{% endif %}
) AS sized
GROUP BY segment_id, size
{% endblock %}

{% block supports %}
-- The number of baskets that hold each item.
SELECT code, count(*) AS support_count
{% if transactions %}
FROM {{ transactions }} AS line
{% else %}
FROM (SELECT unnest(codes) AS code FROM {{ packed }} AS basket) AS line
{% endif %}
GROUP BY code
{% endblock %}

{% block segments %}
-- N and the threshold of each segment. Without --by, all baskets are in segment 0.
SELECT
    segment_id, segment, baskets, items,
{% if share %}
    CAST(greatest(
        {{ floor }},
        (CAST(baskets AS HUGEINT) * {{ share.numerator }} + {{ share.denominator - 1 }}) // {{ share.denominator }}
    ) AS BIGINT) AS min_count
{% else %}
    CAST({{ count }} AS BIGINT) AS min_count
{% endif %}
FROM (
    SELECT segment_id, CAST(sum(baskets) AS BIGINT) AS baskets FROM {{ sizes }} AS sizes GROUP BY segment_id
) AS totals
JOIN (
{% if segmented %}
    SELECT segment_id, segment, items FROM {{ codes }} AS coded WHERE item IS NULL
{% else %}
    SELECT segment_id, segment, count(CASE WHEN line_count > 0 THEN code END) AS items
    FROM {{ codes }} AS coded
    GROUP BY segment_id, segment
{% endif %}
) AS named USING (segment_id)
{% endblock %}
