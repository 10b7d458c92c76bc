-- Each rule with its improvement, and whether it is redundant.
-- DuckDB runs a join even if no column of it is selected, but skips unused expressions. So the
-- itemsets are packed into lists that an id indexes, and simpler rules are looked up in those.
-- Join nothing else in this statement: a join would copy the lists for every row.
SELECT
    * EXCLUDE (width, counts, sums, subsets, subset_sums, start, drops, over_near),
    -- The near rules lack one item of the antecedent, or all. A short rule has no others, and
    -- nothing beats a certain rule.
    CASE
        WHEN antecedent_size <= 2 OR (over_near = 0 AND support_count = antecedent_support_count)
        THEN over_near
        ELSE
            {over_subsets}
    END AS improvement,
    CASE WHEN over_near <= 0 THEN TRUE ELSE improvement <= 0 END AS beaten_by_subset
FROM (
    SELECT
        *,
        {over_near}
        AS over_near
    FROM (
        SELECT
            *,
            -- One number holds a rule: its itemset's id, then its antecedent's in the low 32 bits.
            (CAST(itemset_id AS BIGINT) << 32) + antecedent_id AS start,
            -- For each item of the antecedent, which subset of each of those two sets lacks it:
            -- the sum of a set's item ids falls by that id. The last item comes first, so that
            -- dropping it moves none of the others.
            list_transform(range(antecedent_size, 0, -1), lambda n: [
                list_position(
                    subset_sums,
                    sums[itemset_id] - sums[antecedent_id]
                        + coalesce(sums[subsets[antecedent_id * width + n - width]], 0)
                ) - width,
                n - width
            ]) AS drops
        FROM (
            SELECT
                *,
                list_transform(
                    range(antecedent_size + consequent_size),
                    lambda n: sums[subsets[itemset_id * width + n + 1 - width]]
                ) AS subset_sums
            FROM {rules}
            CROSS JOIN (
                SELECT
                    any_value(width) AS width,
                    list(support_count ORDER BY itemset_id ASC) AS counts,
                    list(CAST(list_sum(item_ids) AS BIGINT) ORDER BY itemset_id ASC) AS sums,
                    -- Each itemset has `width` slots here.
                    flatten(list(
                        list_resize(CAST(subset_ids AS BIGINT[]), width) ORDER BY itemset_id ASC
                    )) AS subsets
                FROM {itemsets}, (SELECT CAST(max(size) AS BIGINT) AS width FROM {itemsets}) AS w
            ) AS packed
        ) AS summed
    ) AS placed
) AS compared
