{% block decoded %}
    SELECT itemset.*, list_select(all_items, item_ids) AS items, list_select(all_labels, item_ids) AS labels
    FROM {{ itemsets }} AS itemset
    CROSS JOIN (
        SELECT list(item ORDER BY item_id ASC) AS all_items, list(label ORDER BY item_id ASC) AS all_labels
        FROM {{ items.table }}
    ) AS dictionary
{% endblock %}
