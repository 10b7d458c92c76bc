-- The coded lines in order, which group faster than scattered ones.
SELECT {key}, coded.code
FROM {lines} AS line
{join} {codes} AS coded ON {same_item}
WHERE {has_tid}
    {in_chunk}
ORDER BY {key}, coded.code ASC OFFSET 0
