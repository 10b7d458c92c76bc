EXISTS (
    SELECT 1 FROM (SELECT {{ type }} AS type_name FROM {{ lines }} AS line LIMIT 1) AS first_line
    WHERE {{ test }}
)
