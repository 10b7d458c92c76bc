-- The worth of each item in each basket, and of the whole basket.
SELECT basket, coded.code, line_value, basket_value
FROM (
    SELECT
        dense_rank() OVER (ORDER BY {{ key }}) AS basket,
        segment, item, line_value,
        sum(line_value) OVER (PARTITION BY {{ key }}) AS basket_value
    FROM (
        SELECT {{ tids }}, {{ segment }} AS segment, item, coalesce(sum(line_value), 0) AS line_value
        FROM {{ lines }} AS line
        WHERE {{ has_tid }}
        GROUP BY {{ key }}, item
    ) AS summed
) AS line
JOIN {{ codes }} AS coded ON {{ same_item }}
