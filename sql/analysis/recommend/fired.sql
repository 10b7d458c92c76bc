-- The antecedents that each cart holds. Few carts hold an antecedent's rarest item, and only
-- those are checked for the rest. A short antecedent repeats an item to fill its places.
SELECT rarest.cart, rarest.depth, side.antecedent_id
FROM (
    SELECT
        itemset_id AS antecedent_id,
        max(CASE WHEN place = 1 THEN item_id END) AS item1
        {{ further_items }}
    FROM (
        SELECT
            member.itemset_id,
            member.item_id,
            row_number() OVER (
                PARTITION BY member.itemset_id ORDER BY known.support_count ASC, member.item_id ASC
            ) AS place
        FROM (
            SELECT itemset_id, unnest(item_ids) AS item_id
            FROM {{ itemsets }}
            WHERE itemset_id IN (SELECT antecedent_id FROM offers)
        ) AS member
        JOIN {{ items }} AS known ON known.item_id = member.item_id
    ) AS placed
    GROUP BY itemset_id
) AS side
JOIN held AS rarest ON rarest.item_id = side.item1
WHERE TRUE
    {{ further_held }}
