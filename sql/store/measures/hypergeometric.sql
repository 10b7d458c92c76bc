-- The table's tails. F is what f11 would be by chance, given the margins.
SELECT
    *,
    CASE WHEN D > 0 THEN near_tail ELSE 1 - near_tail END AS fisher_p,
    CASE WHEN D > 0 THEN 1 - near_tail ELSE near_tail END AS hyper_confidence,
    -- The margin keeps a tail of exactly 1% from passing by a rounding error.
    CASE WHEN guess_tail > 1.0000000001e-2 THEN guess ELSE guess - 1 END AS percentile_99
FROM (
    SELECT
        *,
        -- P(F >= f11) above the mean, else P(F < f11): only the smaller tail is summed.
        exp(
            {{ log_f11 }}
        ) * (CAST(D > 0 AS DOUBLE) +
            {{ beyond_f11 }}
        ) AS near_tail,
        exp(
            {{ log_guess }}
        ) * (1 +
            {{ beyond_guess }}
        ) AS guess_tail
    FROM (
        SELECT
            *,
            -- By the Cornish-Fisher expansion, the 99th percentile is this or one less.
            least(f1x, fx1, floor(
                e11 + 2.3263e0 * deviation + 0.7353e0 * (e11 + e00 - e10 - e01) / N + 0.9e0
            )) AS guess,
            -- Below the mean, the table's columns are swapped to walk the other way.
            CASE WHEN D > 0 THEN f11 ELSE f10 END AS rising1,
            CASE WHEN D > 0 THEN f00 ELSE f01 END AS rising2,
            CASE WHEN D > 0 THEN f10 ELSE f11 END AS falling1,
            CASE WHEN D > 0 THEN f01 ELSE f00 END AS falling2
        FROM (SELECT *, sqrt(e11 * e00 / N) AS deviation FROM ({{ tables }}) AS tables) AS spread
    ) AS guessed
) AS summed
