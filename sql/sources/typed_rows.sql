-- Text columns as numbers and dates, with a flag on each row where one of them did not fit.
SELECT {{ columns }},
    {{ misfits }} AS {{ flag }}
FROM (
    SELECT {{ values }}
    FROM (SELECT {{ casts }} FROM {{ rows }} AS raw) AS raw
) AS raw
