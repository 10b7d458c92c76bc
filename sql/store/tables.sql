{# The stored tables. These are the format: every view is made from them. #}
{% block segments %}
SELECT segment_id, segment, baskets, items, min_count{% if findings.customers %}, customers, customer_squares{% endif %}

FROM {{ items.segments }} AS segments
{% if findings.customers %}
JOIN {{ findings.customers.segments }} AS buyers ON buyers.id = segments.segment_id
{% endif %}
{% endblock %}

{% block basket_sizes %}
SELECT segment_id, size, baskets, {{ use("mining/extensions/profiles#size_class", size=sql("size")) }} AS size_class
FROM {{ baskets.sizes }} AS sizes
{% endblock %}

{% block profiles %}
{{ findings.profiles }}
{% endblock %}

{% block items %}
{% if layout.levelled %}
{% set nodes = findings.baskets.hierarchy %}
-- An item that the table of items lacks is on the items' level, and has no key.
SELECT
    item_id, segment_id, item, label, support_count,
    coalesce(node."level", {{ nodes.key|literal }}) AS "level", node.item_key AS "key"
FROM {{ items.table }} AS item
LEFT JOIN {{ nodes.rows }} AS node ON node.child = item.item
{% else %}
SELECT item_id, segment_id, item, label, support_count FROM {{ items.table }} AS item
{% endif %}
{% endblock %}

{% block ancestors %}
{% if items.ancestors %}
SELECT item_id, ancestor_id FROM {{ items.ancestors }} AS related
{% else %}
SELECT item_id, item_id AS ancestor_id FROM {{ items.table }} AS item WHERE FALSE
{% endif %}
{% endblock %}

{% block itemsets %}
-- The itemsets, each with its items in order.
{{ use("store/tables#described", kind="itemsets", given=findings.itemsets.rows, own=sql("itemset_key"), id=sql("itemset_id")) }}
{% endblock %}

{# As much of that table as the test of significance reads. #}
{% block tested_itemsets %}
SELECT itemset.*{% if customers %}, customer_squares{% endif %}

FROM {{ rows }} AS itemset
{% if customers %}
JOIN {{ customers.itemsets }} AS buyers ON buyers.id = itemset.itemset_id
{% endif %}
{% endblock %}

{% block closed %}
-- The closed itemsets of a condensed run, most of which no level holds.
{{ use("store/tables#described", kind="closed", given=findings.closed, own=sql("generator_id, is_maximal"), id=sql("generator_id")) }}
{% endblock %}

{# Itemsets of one `kind`, with their `own` columns. Values and customers are found by `id`. #}
{% block described %}
SELECT
    itemset_id, segment_id, size, support_count, {{ own }}, item_ids, items
{% if layout.labelled %}
    , labels
{% endif %}
{% if findings.values %}
    , item_value, basket_value
{% endif %}
{% if findings.customers %}
    , customers, customer_squares
{% endif %}
FROM (
{{ use("store/tables#decoded", itemsets=given) }}
) AS itemset
{% if findings.values %}
JOIN {{ findings.values[kind] }} AS worth ON worth.id = itemset.{{ id }}
{% endif %}
{% if findings.customers %}
JOIN {{ findings.customers.itemsets }} AS buyers ON buyers.id = itemset.{{ id }}
{% endif %}
{% endblock %}

{% block decoded %}
    SELECT *
    FROM {{ itemsets }} AS itemset
    JOIN (
        SELECT
            id AS itemset_id,
            list(item ORDER BY item_id ASC) AS items, list(label ORDER BY item_id ASC) AS labels
        FROM {{ use("mining/level#members") }} AS member
        JOIN {{ items.table }} AS item USING (item_id)
        GROUP BY id
    ) AS decoded USING (itemset_id)
{% endblock %}

{% block rules %}
{{ findings.rules }}
{% endblock %}

{% block passes %}
-- What each pass did. Candidates that were never listed were never pruned either.
SELECT
    size, CAST(joined AS BIGINT) AS joined,
    CAST(coalesce(candidates, joined) AS BIGINT) AS candidates,
    CAST(frequent AS BIGINT) AS frequent, CAST(counting AS VARCHAR) AS counting,
    CAST(seconds AS DOUBLE) AS seconds
FROM (
{% for row in passes %}
    SELECT {{ row | commas }}{% if not loop.last %} UNION ALL{% endif %}

{% endfor %}
) AS pass (size, joined, candidates, frequent, counting, seconds)
WHERE size = 1 OR joined > 0
{% endblock %}

{% block run %}
-- The run itself. Segments have one min_count only if they all share it.
SELECT
    CAST({{ record.source | literal }} AS VARCHAR) AS source,
    CAST(coalesce(sum(baskets), 0) AS BIGINT) AS baskets,
    CASE WHEN min(min_count) = max(min_count) THEN min(min_count) END AS min_count,
    CAST({{ share | literal }} AS DOUBLE) AS minsup,
    CAST({{ minconf | literal }} AS DOUBLE) AS minconf,
    CAST({{ record.options.mining.max_len | literal }} AS BIGINT) AS max_len,
    {{ findings.itemsets.truncated }} AS truncated,
    {{ format_version }} AS format_version,
    CAST({{ options | literal }} AS VARCHAR) AS options,
    CAST({{ version | literal }} AS VARCHAR) AS version,
    {{ record.started }} AS started,
    CAST({{ seconds | literal }} AS DOUBLE) AS seconds,
    CAST({{ details | literal }} AS VARCHAR) AS details
FROM {{ items.segments }} AS segments
{% endblock %}
