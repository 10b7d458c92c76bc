-- The keys of the records, as they are spelled.
SELECT DISTINCT unnest(json_keys(json))
FROM read_json_objects(
    {{ path }}, format = {{ layout }}, maximum_object_size = {{ size }},
    compression = 'uncompressed', hive_partitioning = false
)
