read_csv(
    -- Nothing is sniffed and all is text, so 007 stays 007. A malformed row goes to a table of
    -- rejects, which is then checked: an error here would abort the caller's transaction.
    {{ path }}, auto_detect = false, compression = 'none', hive_partitioning = false,
    header = false, skip = {{ skip }}, delim = {{ delimiter }}, quote = {{ quote }}, escape = {{ quote }},
    columns = { {{ columns }} },
    store_rejects = true, rejects_table = {{ rejects }}, rejects_scan = {{ scans }}
)
