-- Pack the normalized table: one row a basket, with its codes in order and each only once.
-- Few lists need to be put right, since either the lines or each list has been sorted.
SELECT
    segment_id,
    CASE
        WHEN len(list_filter(codes[2:], lambda code, i: code <= codes[i])) > 0
        THEN list_sort(list_distinct(codes), 'ASC')
        ELSE coalesce(codes, [])
    END AS codes
FROM (
    SELECT {{ segment_id }} AS segment_id, {{ codes }} AS codes
    FROM {{ coded_lines }} AS coded
    GROUP BY {{ key }}
) AS basket
