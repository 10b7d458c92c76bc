{% block frequent %}
SELECT * FROM (
{{ counted }}
) AS counted
WHERE support_count >= min_count
{% if condensed and k > 2 %}
    AND (support_count < upper_bound OR fewest_heads < heads)
{% endif %}
{% if limit %}
LIMIT {{ limit }}
{% endif %}
{% endblock %}

{# Every level has these columns, and no other statement makes one. #}
{% block keep %}
-- L{{ k }}: the frequent candidates. Each is stored as its prefix and the code of its last item.
SELECT
{% if k == 1 %}
    last_item.item_id AS id,
{% else %}
    CAST({{ last_id }} + place AS INTEGER) AS id,
{% endif %}
    frequent.prefix_id, frequent.code, last_item.segment_id, last_item.min_count,
    frequent.support_count,
    -- A generator is in fewer baskets than each of its subsets.
    frequent.support_count < upper_bound AS is_generator,
{% set subsets = sql("frequent.subset_ids" if k > 2 else "[sibling_id]") %}
{% if condensed %}
    {{ subsets }} AS subset_ids,
    {{ sql("frequent.heads" if k > 1 else "last_item.is_head") }} AS heads, last_item.is_head AS last_is_head,
{% else %}
    -- What the next prune looks up: a generator's subsets besides its prefix. For any other
    -- itemset, one subset that is in the same baskets stands for them all.
    CASE WHEN frequent.support_count < upper_bound
        THEN {{ subsets }} ELSE [rarest_subset] END AS subset_ids,
{% endif %}
    xor(prefix.itemset_key, last_item.item_key) AS itemset_key,
{% if k == 1 %}
    [last_item.item_id] AS item_ids
{% elif k == 2 %}
    [least(prefix.id, last_item.item_id), greatest(prefix.id, last_item.item_id)] AS item_ids
{% else %}
    list_concat(
        list_filter(prefix.item_ids, lambda one: one < last_item.item_id),
        [last_item.item_id],
        list_filter(prefix.item_ids, lambda one: one > last_item.item_id)
    ) AS item_ids
{% endif %}
FROM (
    SELECT *{% if k > 1 %}, row_number() OVER (ORDER BY prefix_id ASC, code ASC) AS place{% endif %}

    FROM (
{{ frequent }}
    ) AS kept
) AS frequent
JOIN {{ previous }} AS prefix ON prefix.id = frequent.prefix_id
JOIN {{ items }} AS last_item ON last_item.code = frequent.code
{% endblock %}

{# L0 and C1. Each segment has an empty set, whose id is the negative of the segment's. #}
{% block empty_sets %}
(SELECT -segment_id AS id, CAST(0 AS BIGINT) AS itemset_key FROM {{ segments }} AS segments)
{% endblock %}

{% block singles %}
        SELECT
            -segment_id AS prefix_id, code, support_count, baskets AS upper_bound,
            -segment_id AS sibling_id, -segment_id AS rarest_subset
        FROM {{ items }} AS item
{% endblock %}

{% block families %}
-- What the next join will make: its candidates, and how many of them may need a count.
SELECT
    sum(siblings * (siblings - 1) // 2){% if not joined_only %},
    sum(generators * (generators - 1) // 2), sum(generators),
    sum(CASE WHEN siblings > 1 THEN supports END){% endif %}

FROM (
    SELECT
        count(*) AS siblings, count(CASE WHEN is_generator THEN 1 END) AS generators,
        sum(support_count) AS supports
    FROM {{ level }} AS level
    GROUP BY prefix_id
) AS families
{% endblock %}

{% block commonest %}
SELECT * FROM {{ level }} AS level ORDER BY support_count DESC LIMIT {{ most }}
{% endblock %}

{# Levels under the names of the stored columns. #}
{% block itemsets %}
(
{% for level in levels %}
SELECT id AS itemset_id, segment_id, {{ level.k }} AS size, support_count, itemset_key, item_ids
FROM {{ level.table }} AS level{% if generators_only %} WHERE is_generator{% endif %}

{% if not loop.last %}
UNION ALL
{% endif %}
{% endfor %}
)
{% endblock %}

{% block members %}
(SELECT itemset_id AS id, unnest(item_ids) AS item_id FROM {{ itemsets }} AS itemset)
{% endblock %}

{% block share_a_key %}
(
    SELECT count(*) FROM (
        SELECT DISTINCT {% if segmented %}segment_id, {% endif %}itemset_key FROM {{ itemsets }} AS itemset
    ) AS one
) < {{ last_id }}
{% endblock %}
