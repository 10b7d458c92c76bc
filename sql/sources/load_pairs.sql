-- Each pair of a basket key and an item once, with the number of source rows that held it.
SELECT {{ key }} AS key, {{ item }} AS item, count(*) AS lines
FROM {{ rows }} AS source
GROUP BY 1, 2
