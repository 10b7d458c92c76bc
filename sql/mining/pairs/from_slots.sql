-- Each pair has a slot of its own, so its place in the triangle tells its codes.
SELECT
    CAST({{ last_code }} - later AS INTEGER) AS code1,
    CAST({{ last_code }} - slot + later * (later - 1) // 2 AS INTEGER) AS code2,
    CAST(total AS BIGINT) AS support_count
FROM (
    SELECT
        CAST(slot AS BIGINT) AS slot, total,
        CAST(floor((1 + sqrt(1 + 8e0 * slot)) / 2) AS BIGINT) AS later
    FROM (
{{ slots }}
    ) AS slots
) AS placed
