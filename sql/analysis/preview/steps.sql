-- The first {{ k }} items of each probe: a candidate for the counter now, and a prefix next.
SELECT
    step.probe AS id,
    step.probe AS candidate_id,
    CASE WHEN {{ k }} = 2 THEN first_step.item_id ELSE step.probe END AS prefix_id,
    step.code,
    TRUE AS is_open,
    step.left_size = {{ k }} AS is_last
FROM {{ probes }} AS step
JOIN {{ probes }} AS first_step ON first_step.probe = step.probe AND first_step.place = 1
WHERE step.place = {{ k }}
