-- The first baskets that hold a rule's antecedent, with its consequent and without: a row for each
-- of their first items, the rule's own leading. `total` counts all the baskets of that kind.
WITH rule AS (
    SELECT * FROM {{ rules }} WHERE rule_id = {{ rule_id }}
),
wanted AS (
    SELECT {{ known_item }} AS item, member.is_left
    FROM (
        SELECT
            unnest(side.item_ids) AS item_id,
            CASE WHEN side.itemset_id = rule.antecedent_id THEN 1 ELSE 0 END AS is_left
        FROM {{ itemsets }} AS side
        JOIN rule ON side.itemset_id IN (rule.antecedent_id, rule.consequent_id)
    ) AS member
    JOIN {{ items }} AS known ON known.item_id = member.item_id
),
chosen AS (
    SELECT *
    FROM (
        SELECT
            *,
            row_number() OVER (PARTITION BY holds ORDER BY {{ tids }}) AS place,
            count(*) OVER (PARTITION BY holds) AS total
        FROM (
            SELECT
                {{ tids }},
                CASE WHEN count(*) = (SELECT count(*) FROM wanted) THEN 1 ELSE 0 END AS holds
            FROM (
                SELECT DISTINCT {{ tids }}, wanted.item, wanted.is_left
                FROM {{ extended }} AS line
                JOIN wanted ON wanted.item = {{ line_item }}
                WHERE {{ has_tid }}
                    {{ in_segment }}
            ) AS met
            GROUP BY {{ tids }}
            HAVING sum(is_left) = (SELECT antecedent_size FROM rule)
        ) AS basket
    ) AS numbered
    WHERE place <= {{ count }}
),
named AS (
    SELECT
        chosen.holds,
        chosen.place,
        coalesce(min(known.label), min({{ own_label }}), min({{ line_item }})) AS label,
        coalesce(max(wanted.is_left), -1) AS lead_order
    FROM chosen
    JOIN {{ sold }} AS line ON {{ same_basket }}
    LEFT JOIN (
        SELECT item, label FROM {{ items }} WHERE segment_id IN (SELECT segment_id FROM rule)
    ) AS known ON {{ known_item }} = {{ line_item }}
    LEFT JOIN wanted ON wanted.item = {{ line_item }}
    WHERE line.item IS NOT NULL
        {{ in_segment }}
    GROUP BY chosen.holds, chosen.place, line.item
)
SELECT shown.label, shown.size, chosen.total, chosen.holds, {{ chosen_tids }}
FROM (
    SELECT
        *,
        count(*) OVER (PARTITION BY holds, place) AS size,
        row_number() OVER (PARTITION BY holds, place ORDER BY lead_order DESC, label ASC) AS turn
    FROM named
) AS shown
JOIN chosen ON chosen.holds = shown.holds AND chosen.place = shown.place
WHERE turn <= {{ most_items }}
ORDER BY chosen.holds DESC, chosen.place ASC, turn ASC
