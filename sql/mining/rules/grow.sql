-- ap-genrules: consequents of {{ size }} items. A rule that met minconf gives up one more item of its
-- antecedent. Confidence can only fall, so nothing grows from a rule that failed; and the
-- antecedent's own rule for that item (the step) is at least as confident, so it is there.
SELECT
    parent.rule_id + (CAST(1 AS BIGINT) << (step.place + {{ moved }})) AS rule_id,
    parent.itemset_id, step.antecedent_id, consequent.itemset_id AS consequent_id, parent.segment_id,
    step.antecedent_size, {{ size }} AS consequent_size,
    parent.support_count,
    step.antecedent_support_count,
    consequent.support_count AS consequent_support_count,
    parent.baskets, step.place + {{ moved }} AS place, consequent.itemset_key AS consequent_key
FROM {{ parents }} AS parent
JOIN {{ steps }} AS step ON step.itemset_id = parent.antecedent_id
JOIN {{ itemsets }} AS consequent
    ON consequent.itemset_key = xor(parent.consequent_key, step.consequent_key)
    {{ same_segment }}
WHERE step.place + {{ moved }} > parent.place AND {{ confident }}
