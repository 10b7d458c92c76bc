-- Whether this session may write at all, create in the schema, replace the run that is there,
-- and make temporary tables.
SELECT
    NOT CAST(current_setting('transaction_read_only') AS boolean),
    coalesce(has_schema_privilege(place, 'CREATE'), has_database_privilege(current_database(), 'CREATE')),
    NOT EXISTS (
        SELECT 1 FROM pg_class
        WHERE relnamespace = place AND starts_with(relname, {{ prefix }}) AND NOT pg_has_role(relowner, 'USAGE')
    ),
    has_database_privilege(current_database(), 'TEMP')
FROM to_regnamespace(quote_ident({{ schema }})) AS place
