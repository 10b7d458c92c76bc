{% block rules %}
-- Each rule with its improvement, and whether it is redundant.
-- DuckDB runs a join even if no column of it is selected, but skips unused expressions. So the
-- itemsets are packed into lists that an id indexes, and simpler rules are looked up in those.
-- Join nothing else in this statement: a join would copy the lists for every row.
SELECT
    * EXCLUDE (offsets, counts, sums, subsets, subset_sums, start, drops, over_near),
    -- The near rules lack one item of the antecedent, or all. A short rule has no others, and
    -- nothing beats a certain rule.
    CASE
        WHEN antecedent_size <= 2 OR (over_near = 0 AND support_count = antecedent_support_count)
        THEN over_near
        ELSE
            {{ use("store/measures/improvement#least_gain", simpler=use("store/measures/improvement#subsets")) }}
    END AS improvement,
    CASE WHEN over_near <= 0 THEN TRUE ELSE improvement <= 0 END AS beaten_by_subset
FROM (
    SELECT
        *,
        {{ use("store/measures/improvement#least_gain", simpler=use("store/measures/improvement#near")) }}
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
                        + coalesce(sums[subsets[offsets[antecedent_id] + n]], 0)
                ),
                n
            ]) AS drops
        FROM (
            SELECT
                *,
                list_transform(
                    range(antecedent_size + consequent_size),
                    lambda n: sums[subsets[offsets[itemset_id] + n + 1]]
                ) AS subset_sums
            FROM {{ rules }}
            CROSS JOIN (
                SELECT
                    list(support_count ORDER BY itemset_id ASC) AS counts,
                    list(CAST(list_sum(item_ids) AS BIGINT) ORDER BY itemset_id ASC) AS sums,
                    list(CAST(ending - size AS BIGINT) ORDER BY itemset_id ASC) AS offsets
                FROM (
                    SELECT *, sum(size + 1) OVER (ORDER BY itemset_id ASC) AS ending
                    FROM {{ itemsets }}
                ) AS ended
            ) AS by_id
            -- For each itemset its own id, then those of the subsets that lack one item.
            CROSS JOIN (
                SELECT list(CAST(coalesce(found, 0) AS BIGINT) ORDER BY itemset_id ASC, place ASC)
                    AS subsets
                FROM (
                    SELECT itemset_id, place, max(CASE WHEN place = 0 THEN itemset_id END) OVER (
                        PARTITION BY segment_id, xor(itemset_key, coalesce(item_keys[place], 0))
                    ) AS found
                    FROM (
                        SELECT *, unnest(range(size + 1)) AS place
                        FROM (
                            SELECT itemset_id, segment_id, size, itemset_key,
                                list_select(all_keys, item_ids) AS item_keys
                            FROM {{ itemsets }}, (
                                SELECT list(itemset_key ORDER BY itemset_id ASC) AS all_keys
                                FROM {{ itemsets }}
                                WHERE size = 1
                            ) AS singles
                        ) AS keyed
                    ) AS slots
                ) AS looked_up
            ) AS packed
        ) AS summed
    ) AS placed
) AS compared
{% endblock %}

{% block least_gain %}
-- The least gain in confidence over these rules. Whole numbers make its sign exact.
list_min(list_transform({{ simpler }}, lambda other:
    (
        CAST(support_count AS HUGEINT) * coalesce(counts[other & 4294967295], baskets)
        - CAST(antecedent_support_count AS HUGEINT) * counts[other >> 32]
    ) / coalesce(counts[other & 4294967295], baskets)
)) / antecedent_support_count
{% endblock %}

{% block near %}
list_transform(drops, lambda place: {{ use("store/measures/improvement#less_one_item", rule=sql("start")) }})
    || [CAST(consequent_id AS BIGINT) << 32]
{% endblock %}

{% block subsets %}
{# Each drop doubles the rules met so far. The first of them is the rule itself. #}
list_reduce(drops, lambda met, place: met || list_transform(
    met, lambda known: {{ use("store/measures/improvement#less_one_item", rule=sql("known")) }}
), [start])[2:]
{% endblock %}

{% block less_one_item %}
(subsets[offsets[{{ rule }} >> 32] + place[1]] << 32)
    + subsets[offsets[{{ rule }} & 4294967295] + place[2]]
{% endblock %}
