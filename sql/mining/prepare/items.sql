{% block counted %}
{% set tid %}{% if lines.tids | length == 1 %}tid{% else %}CASE WHEN {{ lines.has_tid }} THEN 1 END{% endif %}{% endset %}
(
        SELECT
            {{ lines.segment }} AS segment, item,
            count({{ tid }}) AS line_count, count(*) - count({{ tid }}) AS lines_without_tid
        FROM {{ lines.rows }} AS line
        GROUP BY {% if lines.segmented %}segment, {% endif %}item
    )
{% endblock %}

{# The rows of the block above, or those that are `given`, with their items' labels. #}
{% block named %}
(
    SELECT
        counted.*,
{% if lines.labelled %}
        coalesce(labels.label, CAST(counted.item AS VARCHAR)) AS label
{% else %}
        CAST(counted.item AS VARCHAR) AS label
{% endif %}
    FROM {{ given if given is defined else use("mining/prepare/items#counted") }} AS counted
{% if lines.labelled %}
    -- An item's label is the commonest of its names, trimmed.
    LEFT JOIN (
        SELECT item, label, row_number() OVER (PARTITION BY item ORDER BY uses DESC, label ASC) AS place
        FROM (
            SELECT item, trim(label) AS label, sum(uses) AS uses
            FROM (
                SELECT item, label, count(*) AS uses FROM {{ lines.rows }} AS line GROUP BY item, label
            ) AS raw
            WHERE trim(label) <> ''
            GROUP BY item, trim(label)
        ) AS trimmed
    ) AS labels ON labels.item = counted.item AND place = 1
{% endif %}
)
{% endblock %}

{% block names %}
(
    SELECT item, label FROM {{ use("mining/prepare/items#named") }} AS named
{% if lineage %}
    UNION ALL
    SELECT ancestor, CAST(ancestor AS VARCHAR) FROM {{ lineage }} AS lineage
{% endif %}
)
{% endblock %}

{% block codes %}
-- Number the items, rarest first, which keeps the self-join's groups small. Lines are cheaper to
-- count than baskets, and good enough for an order. NULL and excluded items get no code.
SELECT
    segment, 0 AS segment_id, item, label,
    CASE WHEN item IS NOT NULL AND NOT {{ excluded }} THEN CAST(
        row_number() OVER (ORDER BY line_count ASC, {{ lines.item_order }}) AS INTEGER
    ) END AS code,
    line_count, lines_without_tid
FROM {{ use("mining/prepare/items#named") }} AS named
{% endblock %}

{% block segments_codes %}
{% set given %}(
        SELECT segment, item, line_count, lines_without_tid, TRUE AS is_common
        FROM tallies WHERE item IS NOT NULL AND line_count >= {{ least }}
        UNION ALL
        SELECT NULL, item, CAST(sum(line_count) AS BIGINT), CAST(sum(lines_without_tid) AS BIGINT), FALSE
        FROM tallies WHERE item IS NOT NULL AND line_count < {{ least }}
        GROUP BY item
    ){% endset %}
-- Number each segment's items, rarest first. Most are too rare there to be frequent, and count only
-- towards the size of a basket: each has one code for all such segments, which comes first.
WITH tallies AS {{ use("mining/prepare/items#counted") }},
named AS {{ use("mining/prepare/items#named", given=given) }},
segments AS (
    SELECT
        segment, CAST(row_number() OVER (ORDER BY segment ASC NULLS LAST) - 1 AS INTEGER) AS segment_id,
        count(CASE WHEN line_count > 0{{ sql(" AND left_out IS NULL" * excludes) }} THEN item END) AS items,
        CAST(sum(CASE WHEN item IS NULL THEN line_count ELSE 0 END) AS BIGINT) AS line_count,
        CAST(sum(CASE WHEN item IS NULL THEN lines_without_tid ELSE 0 END) AS BIGINT) AS lines_without_tid
    FROM tallies
{% if excludes %}
    LEFT JOIN (SELECT DISTINCT item AS left_out FROM named WHERE {{ excluded }}) AS unwanted ON left_out = item
{% endif %}
    GROUP BY segment
)
SELECT
    named.segment, segment_id, item, label,
    CASE WHEN NOT {{ excluded }} THEN CAST(
        row_number() OVER (ORDER BY segment_id ASC NULLS FIRST, named.line_count ASC, {{ lines.item_order }}) AS INTEGER
    ) END AS code,
    named.line_count, named.lines_without_tid, CAST(NULL AS BIGINT) AS items
FROM named
LEFT JOIN (SELECT *, TRUE AS is_common FROM segments) AS segments
    ON segments.is_common = named.is_common AND segments.segment IS NOT DISTINCT FROM named.segment
UNION ALL
-- Each segment has a row for the NULL item, which also tells how many others it has.
SELECT segment, segment_id, NULL, NULL, NULL, line_count, lines_without_tid, items FROM segments
{% endblock %}

{% block excluded %}
SELECT DISTINCT CAST(item AS VARCHAR) FROM {{ codes }} AS coded WHERE code IS NULL AND item IS NOT NULL ORDER BY 1
{% endblock %}

{% block statistics %}
-- The highest code, how many lines there are to mine, and how many are skipped.
SELECT
    max(code),
    sum(CASE WHEN code IS NOT NULL THEN line_count END), sum(CASE WHEN code IS NULL THEN line_count END),
    sum(CASE WHEN item IS NULL THEN line_count END), sum(lines_without_tid)
FROM {{ codes }} AS coded
{% endblock %}

{% block frequent %}
-- Pass 1: the frequent items. Their ids follow their values, so a list of ids sorts as its items.
SELECT
    CAST(row_number() OVER (ORDER BY segment_id ASC, {{ lines.item_order }}) AS INTEGER) AS item_id,
    code, segment_id, coded.segment, item, label, support_count, baskets, min_count,
{% if condensed %}
    CASE WHEN {{ is_head }} THEN 1 ELSE 0 END AS is_head,
{% endif %}
    CAST('0x' || substring(md5({{ item_text }}), 1, 15) AS BIGINT) AS item_key
FROM {{ baskets.codes.table }} AS coded
JOIN {{ baskets.supports }} AS counted USING (code)
JOIN {{ segments }} AS segments USING (segment_id)
WHERE support_count >= min_count
{% for test in required %}
    AND code IN (
{{ use("mining/prepare/items#partners", test=test) }}
    )
{% endfor %}
{% if either_side %}
    AND {{ either_side }}
{% endif %}
{% endblock %}

{% block partners %}
-- The items that a pattern matches, and those that are in enough of the baskets that hold one.
SELECT code FROM {{ items }} AS target WHERE {{ test }}
UNION
SELECT code
FROM (
    SELECT code, count(*) AS together
    FROM (
        SELECT unnest(codes) AS code
        FROM {{ baskets.packed }} AS basket
        {{ use("mining/prepare/items#holding_a_match") }}
    ) AS basket_item
    GROUP BY code
) AS counted
JOIN {{ items }} AS item USING (code)
WHERE together >= min_count
{% endblock %}

{% block holding_a_match %}
CROSS JOIN (SELECT list(code) AS wanted FROM {{ items }} AS target WHERE {{ test }}) AS listed
WHERE list_has_any(codes, wanted)
{% endblock %}
