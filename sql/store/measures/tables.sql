-- Each rule with the terms that the formulas use.
SELECT
    *,
    {{ shorthands }},
    support_count / f1x - improvement AS simpler_confidence,
    -- The least f11 that the margins and the run's thresholds allow.
    least(f11, greatest(
        f1x - fx0,
        min_count,
        minconf * f1x,
        4e0 * f1x * fx1 * min_count / power(N + min_count, 2)
    )) AS least_f11
FROM (
    SELECT
        rule.*,
        {{ doubles }},
        min_count,
        minconf,
        greatest(1e0, expected_lift) AS size_lift
    FROM (
        {{ rules }}
    ) AS rule
    JOIN (
        SELECT
            segment_id,
            minconf,
            -- A share of the baskets is taken as it was given, before it was rounded up.
            CASE WHEN ceil(minsup * baskets) = min_count THEN minsup * baskets ELSE min_count END
                AS min_count
        FROM {{ segments }}
        CROSS JOIN (SELECT minconf, minsup FROM {{ run }}) AS run
    ) AS thresholds USING (segment_id)
    LEFT JOIN (
        {{ shapes }}
    ) AS shapes USING (segment_id, antecedent_size, consequent_size)
) AS counted
