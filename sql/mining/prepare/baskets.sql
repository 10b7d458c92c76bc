-- Pack the normalized table: one row a basket, with its codes in order and each only once.
SELECT
    {{ segment_id }} AS segment_id,
    coalesce(
        list(DISTINCT coded.code ORDER BY coded.code ASC) FILTER (WHERE coded.code IS NOT NULL),
        CAST([] AS INTEGER[])
    ) AS codes
FROM {{ coded_lines }} AS coded
GROUP BY {{ key }}
