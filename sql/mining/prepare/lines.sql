-- Normalize: the source as (tid, item), with whatever else the options need of each line.
SELECT {{ columns }}
FROM {{ rows }} AS source
{{ where }}
