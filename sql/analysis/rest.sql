{% set segments = own.stored.table("segments") %}
{% set itemsets = own.stored.table("itemsets") %}
{% macro squares(alias) %}{{ use("analysis/compare#squares", side=own, alias=alias) }}{% endmacro %}
{% macro in_rest(total, here) %}{{ sql(total) }}.known - coalesce({{ sql(here) }}.support_count, 0){% endmacro %}
{# The most that the other segments may hold of an itemset, under their thresholds. #}
{% macro unseen(total, here) %}
overall.slack - {{ sql(total) }}.slack - CASE WHEN {{ sql(here) }}.itemset_id IS NULL THEN own.min_count - 1 ELSE 0 END
{%- endmacro %}
-- Each segment's rules (side b) beside all other segments together (side a), and the rules that it
-- would have if it were like the others.
WITH overall AS (
    SELECT sum(baskets) AS baskets, sum(min_count - 1) AS slack, sum({{ squares("segments") }}) AS squares
    FROM {{ segments }} AS segments
),
totals AS (
    SELECT itemset_key, sum(support_count) AS known, sum(min_count - 1) AS slack, sum({{ squares("itemset") }}) AS squares
    FROM {{ itemsets }} AS itemset
    JOIN {{ segments }} AS segments USING (segment_id)
    GROUP BY itemset_key
),
keyed AS (
    SELECT rule_id, rule.segment_id, whole.itemset_key AS whole_key, left_side.itemset_key AS left_key
    FROM {{ own.stored.table("rules") }} AS rule
    JOIN {{ itemsets }} AS whole ON whole.itemset_id = rule.itemset_id
    JOIN {{ itemsets }} AS left_side ON left_side.itemset_id = rule.antecedent_id
),
wanted AS (
    SELECT pair, segment_id, whole_key, left_key, rule_id, rule_id AS shown_id
    FROM keyed JOIN {{ use("analysis/compare#segments", side=own) }} AS own USING (segment_id)
    UNION ALL
    SELECT pair, own.segment_id, whole_key, left_key, NULL, shown_id
    FROM (SELECT whole_key, left_key, min(rule_id) AS shown_id FROM keyed GROUP BY whole_key, left_key) AS rule
    JOIN totals ON totals.itemset_key = whole_key
    CROSS JOIN overall
    JOIN {{ use("analysis/compare#segments", side=own) }} AS own
        ON CAST(known AS DOUBLE) / overall.baskets >= CAST(own.min_count AS DOUBLE) / own.baskets
    WHERE NOT EXISTS (
        SELECT 1 FROM keyed
        WHERE keyed.segment_id = own.segment_id AND keyed.whole_key = rule.whole_key AND keyed.left_key = rule.left_key
    )
)
SELECT
    shown.antecedent, shown.consequent, shown.antecedent_text, shown.consequent_text, shown.rule_key,
    pair, own.segment, whole_key AS itemset_key,
    CASE
        WHEN whole.itemset_id IS NULL THEN 'minsup'
        WHEN wanted.rule_id IS NULL THEN {{ (own.last_cause or "minconf")|literal }}
    END AS missing,
    CAST(NULL AS BIGINT) AS rule_id_a, wanted.rule_id AS rule_id_b,
    CAST({{ in_rest("all_whole", "whole") }} AS BIGINT) AS fewest_a,
    CAST({{ in_rest("all_whole", "whole") }} + {{ unseen("all_whole", "whole") }} AS BIGINT) AS most_a,
    coalesce(whole.support_count, 0) AS fewest_b,
    coalesce(whole.support_count, own.min_count - 1) AS most_b,
    CAST(overall.baskets - own.baskets AS BIGINT) AS baskets_a, own.baskets AS baskets_b,
    {% for column, side in (("antecedent_count", "left_side"), ("consequent_count", "right_side")) %}
    CASE WHEN {{ unseen("all_" + side, side) }} = 0
        THEN CAST(nullif({{ in_rest("all_" + side, side) }}, 0) AS BIGINT)
    END AS {{ sql(column) }}_a,
    {{ sql(side) }}.support_count AS {{ sql(column) }}_b,
    {% endfor %}
    all_whole.squares - coalesce({{ squares("whole") }}, 0) + {{ unseen("all_whole", "whole") }} AS squares_a,
    {{ squares("whole") }} AS squares_b,
    {% set total, here = ("overall", "own") if measure == "support" else ("all_left_side", "left_side") %}
    {{ sql(total) }}.squares - coalesce({{ squares(here) }}, 0) AS trial_squares_a,
    {{ squares(here) }} AS trial_squares_b
FROM wanted
CROSS JOIN overall
JOIN {{ segments }} AS own ON own.segment_id = wanted.segment_id
JOIN {{ own.stored.view("rules") }} AS shown ON shown.rule_id = shown_id
{% for side, key in (("whole", "whole_key"), ("left_side", "left_key"), ("right_side", "xor(whole_key, left_key)")) %}
JOIN totals AS all_{{ sql(side) }} ON all_{{ sql(side) }}.itemset_key = {{ sql(key) }}
LEFT JOIN {{ itemsets }} AS {{ sql(side) }} ON {{ sql(side) }}.itemset_key = {{ sql(key) }} AND {{ sql(side) }}.segment_id = wanted.segment_id
{% endfor %}
