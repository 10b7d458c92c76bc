-- A spreadsheet runs a CSV cell that looks like a formula, unless an apostrophe comes first.
-- After + - or @, only a call or a link can do harm, so text such as -5 or @home stays as it is.
CASE WHEN regexp_matches({{ text }}, '(?s)^\s*(=|[-+@].*[(|!])') THEN '''' || {{ text }} ELSE {{ text }} END
