-- Why a column is not numeric: a value that is no number in any spelling, and any value at all.
SELECT min({{ text }}) FILTER (coalesce({{ numbers }}) IS NULL), max({{ text }})
FROM {{ rows }}
