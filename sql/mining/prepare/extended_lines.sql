-- Srikant and Agrawal's extended transactions: each line again for each ancestor of its item.
SELECT {{ carried }}, item {{ own_label }} FROM {{ lines }} AS line
UNION ALL
SELECT {{ carried }}, lineage.ancestor {{ no_label }}
FROM {{ lines }} AS line
JOIN {{ lineage }} AS lineage ON lineage.item = line.item
