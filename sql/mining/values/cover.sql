-- The baskets that hold each itemset of this level.
SELECT itemset.id, parent.basket, parent.basket_value
FROM {{ level }} AS itemset
JOIN {{ cover }} AS parent ON parent.id = itemset.prefix_id
JOIN {{ base }} AS last_item ON last_item.basket = parent.basket AND last_item.code = itemset.code
