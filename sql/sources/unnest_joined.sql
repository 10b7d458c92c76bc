(
    -- A row for each item of a list, in standard SQL. The outer join keeps empty baskets.
    SELECT {others}, element.listed AS {item}
    FROM {rows} AS source
    LEFT JOIN UNNEST(source.{item}) AS element(listed) ON TRUE
)
