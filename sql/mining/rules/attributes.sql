-- For each itemset, every value of the attribute that one of its items has on some line.
SELECT DISTINCT member.id, attribute
FROM (
    SELECT DISTINCT {{ segment }} AS segment, item, attribute
    FROM {{ lines }} AS line
    WHERE attribute IS NOT NULL AND {{ has_tid }}
) AS line
JOIN {{ items }} AS coded ON {{ same_item }}
JOIN {{ members }} AS member ON member.item_id = coded.item_id
