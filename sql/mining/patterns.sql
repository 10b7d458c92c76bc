{% block matches %}
({% for like, any_case in likes.items() %}{% set is_like %}{{ sql("ILIKE" if any_case and like != "%" else "LIKE") }} {{ like | literal }} ESCAPE '!'{% endset %}CAST(item AS VARCHAR) {{ is_like }} OR label {{ is_like }}{% if not loop.last %} OR {% endif %}{% else %}FALSE{% endfor %})
{% endblock %}

{% block labels_near %}
SELECT label FROM {{ items }} AS known WHERE label IS NOT NULL
GROUP BY label ORDER BY abs(length(label) - {{ length }}) ASC, label ASC LIMIT {{ most }}
{% endblock %}

{% block spellings %}
-- The items and labels that are this text, in any case.
SELECT CAST(item AS VARCHAR) COLLATE "C" FROM {{ items }} AS known WHERE CAST(item AS VARCHAR) ILIKE {{ like | literal }} ESCAPE '!'
UNION
SELECT CAST(label AS VARCHAR) COLLATE "C" FROM {{ items }} AS known WHERE label ILIKE {{ like | literal }} ESCAPE '!'
{% endblock %}
