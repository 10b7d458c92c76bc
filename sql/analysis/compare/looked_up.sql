-- Each rule of side {{ own }}, with the counts of side {{ other }}. Itemsets match by the hash of their
-- items, of which rule_key is made. If the other side has no such rule, `missing` says why.
WITH twins AS (
    SELECT mine.itemset_id AS own_id, theirs.itemset_id AS other_id, theirs.support_count
    FROM (
        SELECT itemset.itemset_id, itemset.itemset_key, other.segment_id
        FROM {{ itemsets }} AS itemset
        JOIN {{ own_segments }} AS own ON own.segment_id = itemset.segment_id
        JOIN {{ other_segments }} AS other ON other.pair = own.pair
    ) AS mine
    JOIN {{ other_itemsets }} AS theirs
        ON theirs.itemset_key = mine.itemset_key AND theirs.segment_id = mine.segment_id
)
SELECT
    shown.antecedent, shown.consequent, shown.antecedent_text, shown.consequent_text,
    shown.rule_key, own.pair, own.segment, itemset.itemset_key, other.min_count,
    rule.rule_id AS rule_id_{{ own }}, twin.rule_id AS rule_id_{{ other }},
    rule.support_count AS count_{{ own }}, whole.support_count AS count_{{ other }},
    rule.antecedent_support_count AS antecedent_count_{{ own }},
    left_side.support_count AS antecedent_count_{{ other }},
    rule.consequent_support_count AS consequent_count_{{ own }},
    right_side.support_count AS consequent_count_{{ other }},
    own.baskets AS baskets_{{ own }}, other.baskets AS baskets_{{ other }},
    CASE
        WHEN twin.rule_id IS NOT NULL THEN NULL
        WHEN lacking.cause IS NOT NULL THEN lacking.cause
        WHEN whole.other_id IS NULL THEN
            CASE
                WHEN (left_side.other_id IS NULL AND rule.antecedent_size <= {{ max_len }})
                    OR (right_side.other_id IS NULL AND rule.consequent_size <= {{ max_len }})
                    THEN 'minsup'
                WHEN itemset.size > {{ max_len }} THEN 'max-len'
                ELSE 'minsup'
            END
        WHEN {{ without_rules }} THEN 'no-rules'
        WHEN rule.consequent_size > {{ max_consequent }} THEN 'max-consequent'
        WHEN CAST(whole.support_count AS DOUBLE) / left_side.support_count < {{ minconf }}
            THEN 'minconf'
        ELSE {{ last_cause }}
    END AS missing
FROM {{ rules }} AS rule
JOIN {{ own_segments }} AS own ON own.segment_id = rule.segment_id
JOIN {{ other_segments }} AS other ON other.pair = own.pair
JOIN {{ view }} AS shown ON shown.rule_id = rule.rule_id
JOIN {{ itemsets }} AS itemset ON itemset.itemset_id = rule.itemset_id
LEFT JOIN {{ lacking }} AS lacking ON lacking.itemset_id = rule.itemset_id
LEFT JOIN twins AS whole ON whole.own_id = rule.itemset_id
LEFT JOIN twins AS left_side ON left_side.own_id = rule.antecedent_id
LEFT JOIN twins AS right_side ON right_side.own_id = rule.consequent_id
LEFT JOIN {{ other_rules }} AS twin
    ON twin.itemset_id = whole.other_id AND twin.antecedent_id = left_side.other_id
