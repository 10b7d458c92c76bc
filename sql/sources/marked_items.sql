(
    -- A row for each ticked cell, named after its column. A row with none leaves one NULL.
    SELECT {{ reserved }}_armine_row AS {{ tid }}, _armine_heading AS {{ item }}
    FROM (
        SELECT {{ reserved }}_armine_row,
            unnest(CASE WHEN len(_armine_marks) > 0 THEN _armine_marks ELSE [NULL] END).place
                AS _armine_place
        FROM {{ marks }}
    )
    LEFT JOIN (
        SELECT generate_subscripts(headings, 1) AS _armine_place,
            unnest(headings) AS _armine_heading
        FROM (SELECT [{{ headings }}] AS headings)
    ) USING (_armine_place)
)
