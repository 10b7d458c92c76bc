read_json(
    -- Types are found from every record, so that none fails to fit later.
    {{ path }}, format = {{ layout }}, sample_size = -1, maximum_object_size = {{ size }},
    compression = 'uncompressed', hive_partitioning = false,
    -- Strings stay text: guessing dates would make one item of the codes 1-2-3 and 01-02-03.
    dateformat = 'no date %Y', timestampformat = 'no date %Y',
    map_inference_threshold = -1, field_appearance_threshold = 0
)
