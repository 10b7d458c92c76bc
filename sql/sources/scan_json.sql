read_json(
    -- Types are found from every record, so that none fails to fit later.
    {path}, format = {layout}, sample_size = -1, maximum_object_size = {size},
    compression = 'uncompressed', hive_partitioning = false,
    map_inference_threshold = -1, field_appearance_threshold = 0
)
