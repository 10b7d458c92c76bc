-- The rules whose two sides share a value of the attribute.
SELECT rule_id
FROM {{ rules }} AS rule
JOIN {{ attributes }} AS left_side ON left_side.id = rule.antecedent_id
WHERE EXISTS (
    SELECT 1 FROM {{ attributes }} AS right_side
    WHERE right_side.id = rule.consequent_id AND right_side.attribute = left_side.attribute
)
