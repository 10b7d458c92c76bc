-- Pack the normalized table: one row a basket, with its codes in order and each only once.
-- The lines are sorted, which leaves few lists to put right.
SELECT
    segment_id,
    CASE
        WHEN len(list_filter(codes[2:], lambda code, i: code <= codes[i])) > 0
        THEN list_sort(list_distinct(codes), 'ASC')
        ELSE coalesce(codes, [])
    END AS codes
FROM (
    SELECT {segment_id} AS segment_id, list(code) {only_coded} AS codes
    FROM {sorted_lines} AS coded
    GROUP BY {key}
) AS basket
