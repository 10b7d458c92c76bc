read_json(
    -- One JSON array a line.
    {{ path }}, format = 'newline_delimited', records = false, hive_partitioning = false,
    columns = {cells: '{{ item_type }}[]'}
)
