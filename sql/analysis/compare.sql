{% block changes %}
{% set columns %}
antecedent, consequent, antecedent_text, consequent_text, rule_key, pair, segment, itemset_key, missing
{% for side in ("a", "b") %}
{% for column in ("rule_id", "fewest", "most", "baskets", "antecedent_count", "consequent_count", "squares", "trial_squares") %}, {{ sql(column + "_" + side) }}{% endfor %}

{% endfor %}
{% endset %}
{% set trials = sql("baskets" if measure == "support" else "antecedent_count") %}
-- Every rule of either side: how its {{ sql(measure) }} changed from a to b, and whether by chance.
-- A count under a threshold is not known, but it lies between `fewest` and `most`.
WITH paired AS (
{% if against_rest %}
    SELECT {{ columns }} FROM (
{{ use("analysis/rest", own=b) }}
    ) AS of_segments
{% else %}
    SELECT {{ columns }} FROM (
{{ use("analysis/compare#looked_up", own=a, other=b, x=sql("a"), y=sql("b")) }}
    ) AS of_a
    UNION ALL
    SELECT {{ columns }} FROM (
{{ use("analysis/compare#looked_up", own=b, other=a, x=sql("b"), y=sql("a")) }}
    ) AS of_b
    WHERE rule_id_a IS NULL
{% endif %}
),
bounded AS (
    SELECT
        *,
        {% for x in (sql("a"), sql("b")) %}
        CASE WHEN fewest_{{ x }} = most_{{ x }} AND most_{{ x }} > 0 THEN most_{{ x }} END AS count_{{ x }},
        {% endfor %}
        CAST(fewest_b AS DOUBLE) * {{ trials }}_a > CAST(fewest_a AS DOUBLE) * {{ trials }}_b AS b_leads,
        greatest(1e0{% for x in (sql("a"), sql("b")) %}, {{ use("analysis/compare#repeats", x=x, trials=trials) }}{% endfor %}) AS repeats,
        row_number() OVER (PARTITION BY pair, itemset_key ORDER BY rule_key ASC) AS place
    FROM paired
),
-- Fisher's test on the table (a, b, c, d): hits and misses of one side, then of the other. The
-- bounds that are nearest to each other stand in for the counts.
tables AS (
    SELECT
        *, hits / repeats AS a, (tries - hits) / repeats AS b,
        rival_hits / repeats AS c, (rival_tries - rival_hits) / repeats AS d,
        CAST(hits AS DOUBLE) * rival_tries - CAST(rival_hits AS DOUBLE) * tries AS margin
    FROM (
        SELECT
            *,
            CASE WHEN b_leads THEN fewest_b ELSE fewest_a END AS hits,
            CASE WHEN b_leads THEN {{ trials }}_b ELSE {{ trials }}_a END AS tries,
            CASE WHEN b_leads THEN most_a ELSE most_b END AS rival_hits,
            CASE WHEN b_leads THEN {{ trials }}_a ELSE {{ trials }}_b END AS rival_tries
        FROM bounded
    ) AS sided
),
-- Two-sided, and multiplied by the number of tests (Bonferroni).
tested AS (
    SELECT
        *,
        CASE
            WHEN margin <= 0 THEN 0e0
            WHEN margin > 0 THEN least(0e0, ln(2e0 * tests) +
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
        {% if against_rest %}
        WHEN fewest_a = 0 THEN 'appeared'
        WHEN fewest_b = 0 THEN 'vanished'
        WHEN margin IS NULL OR (count_a IS NULL AND margin <= 0) THEN 'unknown'
        {% else %}
        WHEN missing IN ('minsup', 'minconf', 'top') THEN
            CASE WHEN rule_id_a IS NULL THEN 'appeared' ELSE 'vanished' END
        WHEN count_a IS NULL OR count_b IS NULL THEN 'unknown'
        {% endif %}
        WHEN margin = 0 THEN 'same'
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
    {% for share, total in (("support", "baskets"), ("confidence", "antecedent_count")) %}
    CASE
        WHEN count_b IS NULL THEN CAST(most_b AS DOUBLE) / {{ sql(total) }}_b
        WHEN count_a IS NULL THEN CAST(most_a AS DOUBLE) / {{ sql(total) }}_a
    END AS {{ sql(share) }}_at_most,
    {% endfor %}
    {{ use("store/measures/significant#p_value") }} AS p_value,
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
    {% if against_rest %}
    , CAST(fewest_a AS DOUBLE) / baskets_a AS support_a_at_least
    , CAST(fewest_a AS DOUBLE) / antecedent_count_a AS confidence_a_at_least
    {% endif %}
FROM tested
ORDER BY
    log_p ASC NULLS LAST,
    a / nullif(a + b, 0e0) - c / nullif(c + d, 0e0) DESC NULLS LAST,
    pair ASC,
    rule_key ASC
{% endblock %}

{# How many times more one side's share varies than if its baskets were independent. A customer
   with o hits in n trials adds (o - p n)^2, and since n >= o, that is at most (1 - 2p) o^2 + p^2 n^2. #}
{% block repeats %}
{% set p %}(CAST(most_{{ x }} AS DOUBLE) / {{ trials }}_{{ x }}){% endset %}
CASE
    WHEN most_{{ x }} >= {{ trials }}_{{ x }} THEN trial_squares_{{ x }} / {{ trials }}_{{ x }}
    WHEN most_{{ x }} > 0 THEN
        ((1 - 2 * {{ p }}) * coalesce(squares_{{ x }}, most_{{ x }}) + {{ p }} * {{ p }} * trial_squares_{{ x }}) / (most_{{ x }} * (1 - {{ p }}))
END
{% endblock %}

{# A table's sums of squares, which only a run with a customer has. #}
{% block squares %}
{{ sql(alias + ".customer_squares" if side.layout.customer else "CAST(NULL AS DOUBLE)") }}
{%- endblock %}

{% block looked_up %}
{% set own_segments = use("analysis/compare#segments", side=own) %}
{% set other_segments = use("analysis/compare#segments", side=other) %}
-- Each rule of side {{ x }}, with the counts of side {{ y }}. Itemsets match by the hash of their
-- items, of which rule_key is made. If the other side has no such rule, `missing` says why.
WITH twins AS (
    SELECT mine.itemset_id AS own_id, theirs.itemset_id AS other_id, theirs.support_count,
        {{ use("analysis/compare#squares", side=other, alias="theirs") }} AS squares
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
    *, count_{{ x }} AS fewest_{{ x }}, count_{{ x }} AS most_{{ x }},
    coalesce(count_{{ y }}, CASE WHEN missing = 'minsup' THEN 0 END) AS fewest_{{ y }},
    coalesce(count_{{ y }}, CASE WHEN missing = 'minsup' THEN min_count - 1 END) AS most_{{ y }}
FROM (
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
    {{ use("analysis/compare#squares", side=own, alias="itemset") }} AS squares_{{ x }}, whole.squares AS squares_{{ y }},
    {% if measure == "support" %}
    {{ use("analysis/compare#squares", side=own, alias="own") }} AS trial_squares_{{ x }},
    {{ use("analysis/compare#squares", side=other, alias="other") }} AS trial_squares_{{ y }},
    {% else %}
    {{ use("analysis/compare#squares", side=own, alias="own_side") }} AS trial_squares_{{ x }},
    left_side.squares AS trial_squares_{{ y }},
    {% endif %}
    CASE
        WHEN twin.rule_id IS NOT NULL THEN NULL
        WHEN lacking.cause IS NOT NULL THEN lacking.cause
        WHEN whole.other_id IS NULL THEN
            CASE
                {% if other.layout.condensed %}
                WHEN itemset.size > 2 AND (left_side.other_id IS NULL OR right_side.other_id IS NULL) THEN 'condensed'
                {% endif %}
                WHEN (left_side.other_id IS NULL AND rule.antecedent_size <= {{ other.options.get("max_len")|literal }})
                    OR (right_side.other_id IS NULL AND rule.consequent_size <= {{ other.options.get("max_len")|literal }})
                    THEN 'minsup'
                WHEN itemset.size > {{ other.options.get("max_len")|literal }} THEN 'max-len'
                {% if other.layout.condensed %}
                -- Such a run counts a rule only if its left side is a generator, and its right one item.
                WHEN itemset.size > 2 AND NOT coalesce(rule.consequent_size = 1 AND left_side.other_id IN (
{{ use("analysis/compare#extended") }}
                ), FALSE) THEN 'condensed'
                {% endif %}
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
JOIN {{ own.stored.table("itemsets") }} AS own_side ON own_side.itemset_id = rule.antecedent_id
LEFT JOIN (
{{ use("analysis/compare#lacking") }}
) AS lacking ON lacking.itemset_id = rule.itemset_id
LEFT JOIN twins AS whole ON whole.own_id = rule.itemset_id
LEFT JOIN twins AS left_side ON left_side.own_id = rule.antecedent_id
LEFT JOIN twins AS right_side ON right_side.own_id = rule.consequent_id
LEFT JOIN {{ other.stored.table("rules") }} AS twin
    ON twin.itemset_id = whole.other_id AND twin.antecedent_id = left_side.other_id
) AS matched
{% endblock %}

{% block extended %}
-- The generators of a condensed run, which it extended by every item unless a template forbade it.
SELECT itemset_id FROM {{ other.stored.table("itemsets") }} AS itemset
JOIN {{ other.stored.table("segments") }} AS segments USING (segment_id)
WHERE {{ (not other.layout.narrowed)|literal }} AND support_count < baskets
    AND itemset_id NOT IN (SELECT itemset_id FROM {{ other.links }} AS link WHERE subset_count = support_count)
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
