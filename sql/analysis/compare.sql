{% block changes %}
{% macro columns() %}
antecedent, consequent, antecedent_text, consequent_text, rule_key, pair, segment,
        itemset_key, min_count, missing, rule_id_a, rule_id_b, count_a, count_b, baskets_a, baskets_b,
        antecedent_count_a, antecedent_count_b, consequent_count_a, consequent_count_b
{%- endmacro %}
{% set trials = sql("baskets" if measure == "support" else "antecedent_count") %}
-- Every rule of either side: how its {{ sql(measure) }} changed from a to b, and whether by chance.
WITH paired AS (
    SELECT {{ columns() }} FROM (
{{ use("analysis/compare#looked_up", own=a, other=b, x=sql("a"), y=sql("b")) }}
    ) AS of_a
    UNION ALL
    SELECT {{ columns() }} FROM (
{{ use("analysis/compare#looked_up", own=b, other=a, x=sql("b"), y=sql("a")) }}
    ) AS of_b
    WHERE rule_id_a IS NULL
),
-- A count under the threshold is not known, but it is at most this.
bounded AS (
    SELECT
        *,
        CASE WHEN missing = 'minsup' THEN min_count - 1 END AS most,
        row_number() OVER (PARTITION BY pair, itemset_key ORDER BY rule_key ASC) AS place
    FROM paired
),
-- Fisher's test on the table (a, b, c, d): hits and misses of one side, then of the other. A bound
-- stands in for a count, and proves a change only if even the bound is the lower share.
tables AS (
    SELECT
        *,
        CASE WHEN b_leads THEN hits_b ELSE hits_a END AS a,
        CASE WHEN b_leads THEN {{ trials }}_b - hits_b ELSE {{ trials }}_a - hits_a END AS b,
        CASE WHEN b_leads THEN hits_a ELSE hits_b END AS c,
        CASE WHEN b_leads THEN {{ trials }}_a - hits_a ELSE {{ trials }}_b - hits_b END AS d
    FROM (
        SELECT
            *,
            CAST(coalesce(count_a, most) AS DOUBLE) AS hits_a,
            CAST(coalesce(count_b, most) AS DOUBLE) AS hits_b,
            CASE
                WHEN count_a IS NULL OR count_b IS NULL THEN count_a IS NULL
                ELSE CAST(count_b AS DOUBLE) * {{ trials }}_a > CAST(count_a AS DOUBLE) * {{ trials }}_b
            END AS b_leads
        FROM bounded
    ) AS sided
),
-- Two-sided, and multiplied by the number of tests (Bonferroni).
tested AS (
    SELECT
        *,
        CASE
            WHEN a * d <= b * c THEN 0e0
            WHEN a * d > b * c THEN least(0e0, ln(2e0 * tests) +
                {{ use("store/measures/significant#log_tail") }}
            )
        END AS log_p
    FROM tables
    CROSS JOIN (
        SELECT count(*) AS tests FROM bounded
        {% if measure == "support" %}
        -- The rules of one itemset share their support, and so their test.
        WHERE place = 1
        {% endif %}
    ) AS total
)
SELECT
    CASE
        WHEN missing IN ('minsup', 'minconf', 'top') THEN
            CASE WHEN rule_id_a IS NULL THEN 'appeared' ELSE 'vanished' END
        WHEN count_a IS NULL OR count_b IS NULL THEN 'unknown'
        WHEN a * d = b * c THEN 'same'
        WHEN b_leads THEN 'rose'
        ELSE 'fell'
    END AS change,
    antecedent_text,
    consequent_text,
    CAST(count_a AS DOUBLE) / baskets_a AS support_a,
    CAST(count_b AS DOUBLE) / baskets_b AS support_b,
    CAST(count_a AS DOUBLE) / antecedent_count_a AS confidence_a,
    CAST(count_b AS DOUBLE) / antecedent_count_b AS confidence_b,
    CAST(count_a AS DOUBLE) * baskets_a / antecedent_count_a / consequent_count_a AS lift_a,
    CAST(count_b AS DOUBLE) * baskets_b / antecedent_count_b / consequent_count_b AS lift_b,
    missing,
    CAST(most AS DOUBLE) / CASE WHEN count_a IS NULL THEN baskets_a ELSE baskets_b END
        AS support_at_most,
    CAST(most AS DOUBLE)
        / CASE WHEN count_a IS NULL THEN antecedent_count_a ELSE antecedent_count_b END
        AS confidence_at_most,
    CASE WHEN log_p > -700 THEN exp(log_p) WHEN log_p <= -700 THEN 0e0 END AS p_value,
    coalesce(log_p <= ln({{ use("store/measures/significant#level") }}), FALSE) AS significant,
    count_a AS support_count_a,
    count_b AS support_count_b,
    rule_id_a,
    rule_id_b,
    antecedent,
    consequent,
    rule_key
    {% if by %}
    , segment AS {{ by|name }}
    {% endif %}
FROM tested
ORDER BY
    log_p ASC NULLS LAST,
    a / nullif(a + b, 0e0) - c / nullif(c + d, 0e0) DESC NULLS LAST,
    pair ASC,
    rule_key ASC
{% endblock %}

{% block looked_up %}
{% set own_segments = use("analysis/compare#segments", side=own) %}
{% set other_segments = use("analysis/compare#segments", side=other) %}
-- Each rule of side {{ x }}, with the counts of side {{ y }}. Itemsets match by the hash of their
-- items, of which rule_key is made. If the other side has no such rule, `missing` says why.
WITH twins AS (
    SELECT mine.itemset_id AS own_id, theirs.itemset_id AS other_id, theirs.support_count
    FROM (
        SELECT itemset.itemset_id, itemset.itemset_key, other.segment_id
        FROM {{ own.stored.table("itemsets") }} AS itemset
        JOIN {{ own_segments }} AS own ON own.segment_id = itemset.segment_id
        JOIN {{ other_segments }} AS other ON other.pair = own.pair
    ) AS mine
    JOIN {{ other.stored.table("itemsets") }} AS theirs
        ON theirs.itemset_key = mine.itemset_key AND theirs.segment_id = mine.segment_id
)
SELECT
    {% if items_as_text %}
    CAST(shown.antecedent AS VARCHAR[]) AS antecedent, CAST(shown.consequent AS VARCHAR[]) AS consequent,
    {% else %}
    shown.antecedent, shown.consequent,
    {% endif %}
    shown.antecedent_text, shown.consequent_text,
    shown.rule_key, own.pair, own.segment, itemset.itemset_key, other.min_count,
    rule.rule_id AS rule_id_{{ x }}, twin.rule_id AS rule_id_{{ y }},
    rule.support_count AS count_{{ x }}, whole.support_count AS count_{{ y }},
    rule.antecedent_support_count AS antecedent_count_{{ x }},
    left_side.support_count AS antecedent_count_{{ y }},
    rule.consequent_support_count AS consequent_count_{{ x }},
    right_side.support_count AS consequent_count_{{ y }},
    own.baskets AS baskets_{{ x }}, other.baskets AS baskets_{{ y }},
    CASE
        WHEN twin.rule_id IS NOT NULL THEN NULL
        WHEN lacking.cause IS NOT NULL THEN lacking.cause
        WHEN whole.other_id IS NULL THEN
            CASE
                WHEN (left_side.other_id IS NULL AND rule.antecedent_size <= {{ other.options.get("max_len")|literal }})
                    OR (right_side.other_id IS NULL AND rule.consequent_size <= {{ other.options.get("max_len")|literal }})
                    THEN 'minsup'
                WHEN itemset.size > {{ other.options.get("max_len")|literal }} THEN 'max-len'
                ELSE 'minsup'
            END
        WHEN {{ (not other.options.get("rules", true))|literal }} THEN 'no-rules'
        WHEN rule.consequent_size > {{ other.options.get("max_consequent")|literal }} THEN 'max-consequent'
        WHEN CAST(whole.support_count AS DOUBLE) / left_side.support_count
            < (SELECT minconf FROM {{ other.stored.table("run") }}) THEN 'minconf'
        ELSE {{ other.last_cause|literal }}
    END AS missing
FROM {{ own.stored.table("rules") }} AS rule
JOIN {{ own_segments }} AS own ON own.segment_id = rule.segment_id
JOIN {{ other_segments }} AS other ON other.pair = own.pair
JOIN {{ own.stored.view("rules") }} AS shown ON shown.rule_id = rule.rule_id
JOIN {{ own.stored.table("itemsets") }} AS itemset ON itemset.itemset_id = rule.itemset_id
LEFT JOIN (
{{ use("analysis/compare#lacking") }}
) AS lacking ON lacking.itemset_id = rule.itemset_id
LEFT JOIN twins AS whole ON whole.own_id = rule.itemset_id
LEFT JOIN twins AS left_side ON left_side.own_id = rule.antecedent_id
LEFT JOIN twins AS right_side ON right_side.own_id = rule.consequent_id
LEFT JOIN {{ other.stored.table("rules") }} AS twin
    ON twin.itemset_id = whole.other_id AND twin.antecedent_id = left_side.other_id
{% endblock %}

{% block lacking %}
{% set own_segments = use("analysis/compare#segments", side=own) %}
{% set other_segments = use("analysis/compare#segments", side=other) %}
-- The itemsets with an item that the other side did not keep, and why it did not. Of several
-- causes, one that leaves the count unknown outranks minsup.
SELECT
    member.itemset_id,
    coalesce(min(CASE WHEN cause <> 'minsup' THEN cause END), 'minsup') AS cause
FROM (SELECT itemset_id, unnest(item_ids) AS item_id FROM {{ own.stored.table("itemsets") }}) AS member
JOIN (
    SELECT
        item_id,
        CASE
            WHEN {{ other.excluded }} THEN 'exclude'
            {% if not other.layout.taxonomy %}
            WHEN item_id IN (SELECT ancestor_id FROM {{ own.stored.table("ancestors") }}) THEN 'taxonomy'
            {% endif %}
            ELSE {{ ("templates" if other.layout.narrowed else "minsup")|literal }}
        END AS cause
    FROM {{ own.stored.table("items") }} AS known
    JOIN {{ own.stored.table("itemsets") }} AS single ON single.itemset_id = known.item_id
    JOIN {{ own_segments }} AS own ON own.segment_id = known.segment_id
    JOIN {{ other_segments }} AS other ON other.pair = own.pair
    WHERE NOT EXISTS (
        SELECT 1 FROM {{ other.stored.table("itemsets") }} AS theirs
        WHERE theirs.segment_id = other.segment_id AND theirs.itemset_key = single.itemset_key
    )
) AS lacked ON lacked.item_id = member.item_id
GROUP BY member.itemset_id
{% endblock %}

{% block segments %}
{# The segments of one side. The n-th of each side make pair n. #}
(
    SELECT pair, segments.* FROM {{ side.stored.table("segments") }} AS segments
    JOIN (VALUES
        {% for id in side.segments %}
        ({{ loop.index }}, {{ id }}){{ sql("" if loop.last else ",") }}
        {% endfor %}
    ) AS paired (pair, id) ON paired.id = segments.segment_id
)
{% endblock %}

{% block baskets %}
SELECT sum(baskets) FROM {{ use("analysis/compare#segments") }} AS segment
{% endblock %}

{% block tally %}
SELECT change, count(*), sum(significant::INT) FROM {{ changes }} GROUP BY change
{% endblock %}

{% block chosen %}
SELECT * FROM {{ changes }}
WHERE {{ sql("significant" if asked.significant else "TRUE") }}
    {% if where %}
    AND ({{ where }})
    {% endif %}
ORDER BY rowid
{% if asked.limit is not none %}
LIMIT {{ asked.limit }}
{% endif %}
{% endblock %}
