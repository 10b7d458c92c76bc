struct_pack(
    -- Whether every value is spelled this way, and one that a rival spelling reads differently.
    fits := bool_and({{ value }} IS NOT NULL) FILTER ({{ text }} IS NOT NULL),
    disputed := min({{ text }}) FILTER ({{ value }} <> {{ rival }})
)
