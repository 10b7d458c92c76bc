{% block lacking_one %}
(
-- Each itemset less each of its items. An itemset's key is the xor of its items' keys, and no two
-- in a segment are the same.
SELECT
    link.*, item.itemset_key AS item_key, item.support_count AS item_count,
    xor(link.itemset_key, item.itemset_key) AS subset_key{% if segmented %},
    -- The two segments are the same. Naming both keeps a planner from joining on that alone.
    least(link.segment_id, item.segment_id) AS subset_segment{% endif +%}
FROM (
    SELECT itemset.*, unnest(item_ids) AS item_id, unnest(range(size)) AS place
    FROM {{ whole }} AS itemset
    WHERE size > 1
) AS link
JOIN {{ singles }} AS item ON item.itemset_id = link.item_id
)
{% endblock %}

{% block links %}
(
-- Each itemset beside each subset that lacks one of its items.
SELECT link.*, subset.itemset_id AS subset_id, subset.support_count AS subset_count
FROM {{ use("mining/subsets#lacking_one") }} AS link
JOIN {{ itemsets }} AS subset
    ON subset.itemset_key = subset_key{% if segmented %} AND subset.segment_id = subset_segment{% endif +%}
)
{% endblock %}
