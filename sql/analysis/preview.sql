{% block sizes %}
SELECT size, sum(baskets) FROM {{ baskets.sizes }} AS sizes GROUP BY size ORDER BY size ASC
{% endblock %}

{% block largest_segment %}
SELECT max(baskets)
FROM (SELECT sum(baskets) AS baskets FROM {{ baskets.sizes }} AS sizes GROUP BY segment_id) AS totals
{% endblock %}

{% block items %}
(
    -- The items that were sold, over all segments.
    SELECT item, min(label) AS label, CAST(sum(support_count) AS BIGINT) AS support_count
    FROM {{ baskets.codes.table }} AS coded
    JOIN {{ baskets.supports }} AS counted USING (code)
    WHERE support_count > 0
{% if baskets.lineage %}
        AND item NOT IN (SELECT ancestor FROM {{ baskets.lineage }} AS lineage)
{% endif %}
    GROUP BY item
)
{% endblock %}

{% block item_count %}
SELECT count(*) FROM {{ use("analysis/preview#items") }} AS known
{% endblock %}

{% block commonest %}
SELECT item, label, support_count
FROM {{ known if known is defined else use("analysis/preview#items") }} AS known
{% if among %}
{% set texts = among | map("literal") | commas %}
WHERE lower(trim(CAST(item AS VARCHAR))) IN ({{ texts }}) OR lower(label) IN ({{ texts }})
{% endif %}
ORDER BY support_count DESC, label ASC
LIMIT {{ most }}
{% endblock %}

{% block placed %}
-- In order of size and contents. So a sample is the same for any order of rows, and has its due
-- share of the large baskets, which make most of the itemsets.
SELECT segment_id, codes, row_number() OVER (ORDER BY len(codes) ASC, codes ASC) AS place
FROM {{ baskets.packed }} AS basket
{% endblock %}

{% block sample %}
SELECT segment_id, codes FROM {{ placed }} AS placed WHERE place % {{ one_in }} = {{ one_in // 2 }}
{% endblock %}

{% block scaled %}
-- The thresholds for a sample, rounded to the nearest count.
SELECT
    segment_id, segment, (baskets + {{ one_in - 1 }}) // {{ one_in }} AS baskets, items,
    (2 * min_count + {{ 2 * one_in - 2 }}) // {{ 2 * one_in }} AS min_count
FROM {{ segments }} AS segments
{% endblock %}

{% block frequent %}
FROM {{ rows }} AS found
JOIN (
{{ segments }}
) AS segments ON segments.segment_id = found.segment_id
WHERE support_count >= min_count
{% endblock %}

{% block by_size %}
SELECT size, count(*) {{ use("analysis/preview#frequent") }} GROUP BY size
{% endblock %}

{% block count %}
SELECT count(*) {{ use("analysis/preview#frequent") }}
{% endblock %}
