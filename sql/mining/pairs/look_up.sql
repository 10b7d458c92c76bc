-- The baskets that hold each given pair. The sum keeps the planner from pairing items first.
SELECT pair.code1, pair.code2, a.basket, a.weight
FROM {pairs} AS pair
JOIN {basket_items} AS a ON a.code = pair.code1
JOIN {basket_items} AS b
    ON b.basket * 2147483648 + b.code = a.basket * 2147483648 + pair.code2
