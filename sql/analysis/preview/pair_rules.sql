-- Both rules of every pair.
SELECT rule.rung, rule.weight, rule.support_count, known.support_count AS antecedent_count
FROM (SELECT rung, weight, support_count, unnest(codes) AS left_code FROM {{ pairs }}) AS rule
JOIN {{ items }} AS known ON known.code = rule.left_code
