-- The rules that meet every condition, numbered in order within their itemset.
SELECT listed.*, row_number() OVER (PARTITION BY itemset_id ORDER BY {{ order }}) AS _armine_place
FROM {{ rows }} AS listed
{{ where }}
