-- A generator has less support than each of its subsets, the empty one included.
WHERE itemset.support_count < segments.baskets
    AND NOT EXISTS (
        SELECT 1
        FROM {links} AS link
        JOIN {itemsets} AS subset ON subset.itemset_id = link.subset_id
        WHERE link.itemset_id = itemset.itemset_id AND subset.support_count = link.support_count
    )
