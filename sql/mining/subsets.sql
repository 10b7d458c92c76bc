{% block links %}
(
-- Each itemset beside each subset that lacks one of its items. An itemset's key is the xor of its
-- items' keys, and no two in a segment are the same.
SELECT
    link.*, item.itemset_key AS item_key, item.support_count AS item_count,
    subset.itemset_id AS subset_id, subset.support_count AS subset_count
FROM (
    SELECT itemset.*, unnest(item_ids) AS item_id, unnest(range(size)) AS place
    FROM {{ whole }} AS itemset
    WHERE size > 1
) AS link
JOIN {{ singles }} AS item ON item.itemset_id = link.item_id
JOIN {{ itemsets }} AS subset
    ON subset.itemset_key = xor(link.itemset_key, item.itemset_key)
{% if segmented %}
    -- The two segments are the same. Naming both keeps a planner from joining on that alone.
    AND subset.segment_id = least(link.segment_id, item.segment_id)
{% endif %}
)
{% endblock %}
