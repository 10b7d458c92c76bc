-- No item stands beside its own ancestor. Above pairs, the prune step sees to that.
AND NOT EXISTS (SELECT 1 FROM {ancestors} WHERE item_id = item1 AND ancestor_id = item2)
AND NOT EXISTS (SELECT 1 FROM {ancestors} WHERE item_id = item2 AND ancestor_id = item1)
