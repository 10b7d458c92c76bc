-- With a taxonomy, an ancestor may also take the place of the item that is dropped.
WITH extensions AS (
    SELECT itemset_id, unnest(subset_ids) AS subset_id, unnest(item_ids) AS item_id FROM {itemsets}
)
SELECT step.* REPLACE (
    coalesce(whole.itemset_id, simpler_itemset_id) AS simpler_itemset_id,
    coalesce(side.itemset_id, simpler_antecedent_id) AS simpler_antecedent_id,
    ancestor_id IS NULL AS is_subset
)
FROM (
    {steps}
) AS step
JOIN (
    SELECT item_id, ancestor_id FROM {ancestors}
    UNION ALL
    SELECT item_id, NULL FROM {items}
) AS stand_in ON stand_in.item_id = dropped_id
LEFT JOIN extensions AS whole ON whole.subset_id = simpler_itemset_id AND whole.item_id = ancestor_id
LEFT JOIN extensions AS side ON side.subset_id = simpler_antecedent_id AND side.item_id = ancestor_id
-- An itemset that holds both an item and its ancestor was never counted.
WHERE ancestor_id IS NULL OR whole.itemset_id IS NOT NULL
