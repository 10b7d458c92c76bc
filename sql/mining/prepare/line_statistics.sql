-- How many lines there are to mine, and how many are skipped.
SELECT
    coalesce(sum(CASE WHEN code IS NOT NULL THEN line_count END), 0),
    coalesce(sum(CASE WHEN code IS NULL THEN line_count END), 0),
    coalesce(sum(CASE WHEN item IS NULL THEN line_count END), 0),
    coalesce(sum(lines_without_tid), 0),
    coalesce(max(code), 0)
FROM {{ codes }}
