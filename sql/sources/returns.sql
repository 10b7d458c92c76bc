-- The baskets that have a negative amount, and the number of such lines.
SELECT count(*), sum(line_count)
FROM (
    SELECT count(*) AS line_count
    FROM {{ lines.rows }} AS source
    WHERE ({{ amount }}) < 0{% if kept %} AND ({{ kept }}){% endif %}

    GROUP BY {{ lines.tid|map("name")|commas }}
) AS basket
