-- Every measure of the significant rules.
SELECT rule.*, passed.p_value
FROM {{ rules }} AS rule
JOIN {{ significant }} AS passed ON passed.rule_id = rule.rule_id
