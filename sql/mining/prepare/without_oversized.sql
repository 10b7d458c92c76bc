-- The lines of all other baskets.
SELECT line.*
FROM {{ lines }} AS line
WHERE NOT EXISTS (SELECT 1 FROM {{ oversized }} AS oversized WHERE {{ same_basket }})
