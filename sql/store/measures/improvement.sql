{% block rules %}
-- Each rule with its improvement, and whether it is redundant. A mask picks a proper subset of the
-- antecedent. An itemset's key is the xor of its items', which finds that simpler rule's counts.
SELECT rule.*, improvement, improvement <= 0 AS beaten_by_subset
FROM {{ rules }} AS rule
LEFT JOIN (
    SELECT
        rule_id,
        -- Whole numbers make the sign exact.
        min(CAST(
            CAST(simpler.support_count AS HUGEINT) * coalesce(side.support_count, baskets)
            - CAST(antecedent_support_count AS HUGEINT) * whole.support_count
        AS DOUBLE) / coalesce(side.support_count, baskets) / antecedent_support_count) AS improvement
    FROM (
        SELECT
            masked.*,
            list_bit_xor(list_transform(
                range(antecedent_size), lambda n: item_keys[n + 1] * ((mask >> n) & 1)
            )) AS side_key
        FROM (
            SELECT
                rule.*, item_keys, consequent.itemset_key AS other_key,
                unnest(range((CAST(1 AS BIGINT) << antecedent_size) - 1)) AS mask
            FROM {{ rules }} AS rule
            JOIN {{ itemsets }} AS consequent ON consequent.itemset_id = rule.consequent_id
            JOIN (
                SELECT member.itemset_id, list(item.itemset_key ORDER BY item_id ASC) AS item_keys
                FROM (SELECT itemset_id, unnest(item_ids) AS item_id FROM {{ itemsets }}) AS member
                JOIN {{ itemsets }} AS item ON item.itemset_id = item_id
                GROUP BY member.itemset_id
            ) AS antecedent ON antecedent.itemset_id = rule.antecedent_id
        ) AS masked
    ) AS simpler
    JOIN {{ itemsets }} AS whole
        ON whole.itemset_key = xor(side_key, other_key) AND whole.segment_id = simpler.segment_id
    LEFT JOIN {{ itemsets }} AS side
        ON side.itemset_key = side_key AND side.segment_id = simpler.segment_id
    GROUP BY rule_id
) AS gains ON gains.rule_id = rule.rule_id
{% endblock %}
