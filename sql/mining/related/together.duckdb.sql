{% block contenders %}
(
    -- A heap finds the score that each list ends at, and leaves few offers to sort.
    SELECT offer.*
    FROM {{ offers }} AS offer
    JOIN (SELECT code, list_min(max(score, {{ most }})) AS bar FROM {{ offers }} GROUP BY code) AS bars
        ON bars.code = offer.code AND score >= bar
)
{% endblock %}
