-- The baskets of over {{ max_basket }} items.
SELECT {{ key }}
FROM (SELECT DISTINCT {{ key }}, item FROM {{ lines }} AS line) AS basket_item
WHERE {{ has_tid }}
GROUP BY {{ key }}
HAVING count(item) > {{ max_basket }}
