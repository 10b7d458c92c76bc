-- A row for each item of each rule.
SELECT rule.rule_id AS rule_id, rule.side AS side, known.item AS item, known.label AS label
    {{ more_columns }}
FROM (
    SELECT rule_id, 'antecedent' AS side, antecedent_id AS side_id FROM {{ rules }}
    UNION ALL
    SELECT rule_id, 'consequent', consequent_id FROM {{ rules }}
) AS rule
JOIN (SELECT itemset_id, unnest(item_ids) AS item_id FROM {{ itemsets }}) AS member
    ON member.itemset_id = rule.side_id
JOIN {{ items }} AS known ON known.item_id = member.item_id
JOIN {{ segments }} AS segments ON segments.segment_id = known.segment_id
