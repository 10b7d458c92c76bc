-- Rows, baskets and items of a loaded table.
SELECT count(*), count(DISTINCT tid), count(DISTINCT item) FROM {{ table }}
