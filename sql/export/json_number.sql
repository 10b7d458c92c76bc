-- JSON has no infinity, and null means 0/0. Python's float() and JavaScript's Number() read these.
CASE
    WHEN isfinite({{ number }}) THEN to_json({{ number }})
    WHEN isinf({{ number }}) THEN to_json(CASE WHEN {{ number }} > 0 THEN 'Infinity' ELSE '-Infinity' END)
END
