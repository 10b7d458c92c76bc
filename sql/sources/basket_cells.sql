(
    -- The filled cells of each line as a list. A line with no filled cell is no basket.
    SELECT line AS {{ line }}, {{ fields }}
        list_filter(cells, lambda cell, place: cell <> '' AND trim(cell) NOT IN ('', chr(9))
            {{ not_a_field }}
        ) AS {{ item }}
    FROM (SELECT line, {{ cells }} AS cells FROM {{ lines }})
    WHERE CASE WHEN cells[1] >= '!' THEN true
        ELSE regexp_matches(array_to_string(cells, ''), '\S') END
)
