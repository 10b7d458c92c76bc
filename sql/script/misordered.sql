EXISTS (
    SELECT 1
    FROM (
        SELECT rank() OVER (ORDER BY {{ column }} ASC) AS place, rank() OVER (ORDER BY spelled ASC) AS due
        FROM (
            SELECT DISTINCT {{ column }}, CAST({{ column }} AS VARCHAR) COLLATE "C" AS spelled
            FROM {{ lines }} AS line
            WHERE {{ column }} IS NOT NULL AND {{ is_text }}
        ) AS spelling
    ) AS ranked
    WHERE place <> due
)
