(
    -- Rows of bare separators are how a spreadsheet saves blank lines.
    -- The first field nearly always settles it, which spares the concatenation.
    SELECT * FROM {{ scan }}
    WHERE CASE WHEN {{ first }} >= '!' THEN true ELSE regexp_matches(concat({{ columns }}), '\S') END
)
