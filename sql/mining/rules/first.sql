-- Rules with one item on the right. A rule's id is its itemset's base plus a bit for the place
-- of each item that it has on the right.
SELECT
    id_base + (CAST(1 AS BIGINT) << place) AS rule_id,
    split.itemset_id, antecedent_id, consequent_id, split.segment_id,
    size - 1 AS antecedent_size, 1 AS consequent_size,
    split.support_count,
    antecedent.support_count AS antecedent_support_count,
    consequent.support_count AS consequent_support_count,
    consequent.baskets, place
FROM (
{splits}
) AS split
JOIN {itemsets} AS antecedent ON antecedent.id = antecedent_id
JOIN {items} AS consequent ON consequent.item_id = consequent_id
WHERE {confident}
    {wanted}
