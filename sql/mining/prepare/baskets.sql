-- Pack the normalized table: one row a basket, with its codes in order and each only once.
-- Sorted lines group faster than scattered ones, and leave few lists to put right afterwards.
SELECT
    segment_id,
    CASE
        WHEN list_contains(list_transform(codes[2:], lambda code, i: code <= codes[i]), TRUE)
        THEN list_sort(list_distinct(codes), 'ASC')
        ELSE coalesce(codes, [])
    END AS codes
FROM (
    SELECT {segment_id} AS segment_id, list(code) {only_coded} AS codes
    FROM (
        SELECT {key}, coded.code
        FROM {lines} AS line
        {join} {codes} AS coded ON {same_item}
        WHERE {has_tid}
            {in_chunk}
        ORDER BY {key}, coded.code ASC OFFSET 0
    ) AS coded
    GROUP BY {key}
) AS basket
