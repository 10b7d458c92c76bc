-- The first rows of each list, for the run's frequent items.
SELECT code, other_label, baskets, CAST(round(expected * 10) AS DOUBLE) / 10 AS expected, lender
FROM (
    SELECT
        CAST(item AS VARCHAR) AS code, other_label, baskets, expected,
        {% if view == "together" %}
        nullif(basis, 'item') AS lender, "rank" AS place
        {% else %}
        CAST(NULL AS VARCHAR) AS lender, row_number() OVER (PARTITION BY item ORDER BY p_value ASC, other ASC) AS place
        {% endif %}
    FROM {{ rows }} AS listed
) AS placed
WHERE place <= {{ most }} AND code IN (SELECT CAST(item AS VARCHAR) FROM {{ items }} AS known)
ORDER BY code ASC, place ASC
