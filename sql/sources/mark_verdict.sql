CASE
    WHEN lower(trim(mark['cell'])) IN ({{ absent }}) THEN false
    WHEN lower(trim(mark['cell'])) IN ({{ present }}) THEN true
    -- A quantity. Whether a comma groups digits or starts decimals, the sign is the same.
    ELSE nullif(TRY_CAST(replace(mark['cell'], ',', '') AS DOUBLE), 'nan') > 0
END
