-- The next level: the candidates that meet the threshold, numbered in a fixed order.
SELECT
    CAST({{ last_id }} + place AS INTEGER) AS id, p.size + 1 AS size,
    frequent.prefix_id, frequent.code, last_item.segment_id, last_item.min_count,
    frequent.support_count, frequent.support_count < upper_bound AS is_generator,
    xor(p.itemset_key, last_item.itemset_key) AS itemset_key,
    list_concat(
        list_filter(p.item_ids, lambda one: one < last_item.id),
        [last_item.id],
        list_filter(p.item_ids, lambda one: one > last_item.id)
    ) AS item_ids,
    CASE WHEN frequent.support_count < upper_bound THEN frequent.subset_ids ELSE [rarest_subset] END
        AS subset_ids
FROM (
    SELECT *, row_number() OVER (ORDER BY candidate_id ASC) AS place
    FROM (
        SELECT * FROM (
{{ counted }}
        ) AS counted
        WHERE support_count >= min_count
        {{ limit }}
    ) AS kept
) AS frequent
JOIN {{ previous }} AS p ON p.id = frequent.prefix_id
JOIN {{ singles }} AS last_item ON last_item.code = frequent.code
