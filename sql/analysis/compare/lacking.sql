-- The itemsets with an item that the other side did not keep, and why it did not. Of several
-- causes, one that leaves the count unknown outranks minsup.
SELECT
    member.itemset_id,
    coalesce(min(CASE WHEN cause <> 'minsup' THEN cause END), 'minsup') AS cause
FROM (SELECT itemset_id, unnest(item_ids) AS item_id FROM {{ itemsets }}) AS member
JOIN (
    SELECT
        item_id,
        CASE
            WHEN {{ excluded }} THEN 'exclude'
            WHEN {{ without_taxonomy }} AND item_id IN (SELECT ancestor_id FROM {{ ancestors }})
                THEN 'taxonomy'
            ELSE {{ otherwise }}
        END AS cause
    FROM {{ items }} AS known
    JOIN {{ own_segments }} AS own ON own.segment_id = known.segment_id
    JOIN {{ other_segments }} AS other ON other.pair = own.pair
    WHERE NOT EXISTS (
        SELECT 1 FROM {{ other_items }} AS theirs
        WHERE theirs.segment_id = other.segment_id AND {{ other_item }} = {{ own_item }}
    )
) AS lacked ON lacked.item_id = member.item_id
GROUP BY member.itemset_id
