-- A systematic sample, in which a row's chance follows its mass, and its weight grows to make up
-- for that chance. Chances are whole billionths, so that their running total is exact.
SELECT *, weight * 1e9 / chance AS new_weight
FROM (
    SELECT
        *,
        500000000 + sum(chance) OVER (ORDER BY {{ stratum }}, {{ order }} ROWS UNBOUNDED PRECEDING) AS reached
    FROM (
        SELECT
            *,
            CAST(ceil(1e9 * least(
                1e0, ({{ wanted }}) * ({{ mass }}) / sum({{ mass }}) OVER (PARTITION BY {{ stratum }})
            )) AS BIGINT) AS chance
        FROM {{ rows }} AS listed
    ) AS weighed
) AS lined_up
WHERE CAST(reached AS BIGINT) % 1000000000 < chance
