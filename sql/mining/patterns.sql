{% block matches %}
({% for like in likes %}CAST(item AS VARCHAR) LIKE {{ like | literal }} ESCAPE '!' OR label LIKE {{ like | literal }} ESCAPE '!'{% if not loop.last %} OR {% endif %}{% else %}FALSE{% endfor %})
{% endblock %}

{% block labels_near %}
SELECT label FROM {{ items }} AS known WHERE label IS NOT NULL
GROUP BY label ORDER BY abs(length(label) - {{ length }}) ASC, label ASC LIMIT {{ most }}
{% endblock %}
