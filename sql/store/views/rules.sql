-- Rules are stored as ids and counts. Here their sides are looked up, and their measures computed.
SELECT
    rule.rule_id AS rule_id,
    left_side.items AS antecedent,
    right_side.items AS consequent,
    rule.support_count AS support_count,
    {{ support }} AS support,
    {{ confidence }} AS confidence,
    {{ lift }} AS lift,
    {{ leverage }} AS leverage,
    {{ conviction }} AS conviction,
    left_side.side_text AS antecedent_text,
    right_side.side_text AS consequent_text,
    rule.antecedent_size AS antecedent_size,
    rule.consequent_size AS consequent_size,
    rule.antecedent_support_count AS antecedent_support_count,
    rule.consequent_support_count AS consequent_support_count,
    rule.itemset_id AS itemset_id,
    hex(xor(left_side.itemset_key, right_side.itemset_key << 3)) AS rule_key
    {{ more_columns }}
FROM {{ rules }} AS rule
JOIN {{ sides }} AS left_side ON left_side.side_id = rule.antecedent_id
JOIN {{ sides }} AS right_side ON right_side.side_id = rule.consequent_id
{{ more_joins }}
