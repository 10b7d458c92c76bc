-- Every rule of either side: how its {{ measure }} changed from a to b, and whether by chance.
WITH paired AS (
    SELECT {{ columns }} FROM (
{{ of_a }}
    ) AS of_a
    UNION ALL
    SELECT {{ columns }} FROM (
{{ of_b }}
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
                {{ log_tail }}
            )
        END AS log_p
    FROM tables
    CROSS JOIN (SELECT count(CASE WHEN {{ is_new_test }} THEN 1 END) AS tests FROM bounded) AS total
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
    coalesce(log_p <= ln({{ level }}), FALSE) AS significant,
    count_a AS support_count_a,
    count_b AS support_count_b,
    rule_id_a,
    rule_id_b,
    antecedent,
    consequent,
    rule_key
    {{ segment }}
FROM tested
ORDER BY
    log_p ASC NULLS LAST,
    a / nullif(a + b, 0e0) - c / nullif(c + d, 0e0) DESC NULLS LAST,
    pair ASC,
    rule_key ASC
