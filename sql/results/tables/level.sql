SELECT
    id, segment_id, {k} AS size, support_count, itemset_key,
    list_sort([{items}], 'ASC') AS item_ids, [{subsets}] AS subset_ids
FROM {level}
