-- The bitmap of each prefix of a candidate, less its empty blocks.
SELECT *
FROM (
    SELECT itemset.id, prefix.block, prefix.exponent, {{ anded_words }}
    FROM {{ level }} AS itemset
    JOIN {{ cover }} AS prefix ON prefix.id = itemset.prefix_id
    JOIN {{ base }} AS last_item ON last_item.slot = prefix.block * {{ span }} + itemset.code
    WHERE itemset.id IN (SELECT prefix_id FROM {{ candidates }} WHERE is_open)
) AS anded
WHERE ({{ any_word }}) <> 0
