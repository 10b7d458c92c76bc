-- Rules one step simpler: an item is dropped from the antecedent.
SELECT
    rule.*,
    {item} AS dropped_id,
    whole.subset_ids[list_position(whole.item_ids, dropped_id)] AS simpler_itemset_id,
    side.subset_ids[list_position(side.item_ids, dropped_id)] AS simpler_antecedent_id,
    TRUE AS is_subset
FROM {rules} AS rule
JOIN {itemsets} AS side ON side.itemset_id = rule.antecedent_id
JOIN {itemsets} AS whole ON whole.itemset_id = rule.itemset_id
