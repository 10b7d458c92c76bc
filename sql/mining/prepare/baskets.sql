-- Pack the normalized table: one row a basket, with its codes in order and each only once.
SELECT segment_id, list_filter(codes, lambda code, i: code > coalesce(codes[i - 1], 0)) AS codes
FROM (
    SELECT {segment_id} AS segment_id, list_sort(list(coded.code), 'ASC', 'NULLS LAST') AS codes
    FROM {lines} AS line
    {join} {codes} AS coded ON {same_item}
    WHERE {has_tid}
        {in_chunk}
    GROUP BY {key}
) AS basket
