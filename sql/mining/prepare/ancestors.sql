-- One step further up the taxonomy: the ancestors that are not yet known.
SELECT known.item, edge.ancestor
FROM {{ known }} AS known
JOIN {{ known }} AS edge ON edge.item = known.ancestor
EXCEPT
SELECT item, ancestor FROM {{ known }}
