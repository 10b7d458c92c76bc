-- No rules, in the columns and types that rules have.
SELECT
    long_zero AS rule_id, zero AS itemset_id, zero AS antecedent_id, zero AS consequent_id,
    zero AS segment_id, zero AS antecedent_size, zero AS consequent_size,
    long_zero AS support_count, long_zero AS antecedent_support_count,
    long_zero AS consequent_support_count, long_zero AS baskets
FROM (SELECT CAST(0 AS INTEGER) AS zero, CAST(0 AS BIGINT) AS long_zero) AS zeros
WHERE FALSE
