-- The rows that meet every condition, in order.
SELECT {{ columns }}
FROM {{ rows }} AS listed
{{ where }}
ORDER BY {{ order }}
{{ limit }}
