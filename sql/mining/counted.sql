-- Each candidate with its support, counted or inferred.
SELECT
    candidate.*,
    CASE WHEN is_open THEN counts.support_count ELSE upper_bound END AS support_count
FROM {{ candidates }} AS candidate
LEFT JOIN (
{{ counts }}
) AS counts ON counts.candidate_id = candidate.candidate_id
