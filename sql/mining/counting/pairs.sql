{% block within %}
(
    SELECT * FROM {{ baskets }} AS basket
    WHERE len(codes) {{ sql(">" if giants else "<=") }} {{ longest }}
)
{% endblock %}

{% block with_giants %}
-- A few giant baskets hold much of the pairs, but cannot make one frequent by themselves. So each
-- gets a bit, and they are only searched for the pairs that the others bring near the threshold.
WITH giants AS (
    SELECT code, {{ use("mining/counting/bitmaps#gathered") }}
    FROM (
        SELECT place // {{ WORD }} AS word, {{ use("mining/counting/bitmaps#bit") }}, unnest(codes) AS code
        FROM (
            SELECT codes, row_number() OVER (ORDER BY codes ASC, turn ASC) - 1 AS place
            FROM (SELECT codes, unnest(range(weight)) AS turn FROM {{ baskets }} AS basket) AS repeated
        ) AS placed
    ) AS bits
    GROUP BY code
)
SELECT
    code1, code2,
    support_count + coalesce(
        {{ use("mining/counting/bitmaps#shared_bits", a=sql("a"), b=sql("b")) }}, 0
    ) AS support_count
FROM (
{{ pairs }}
) AS pair
LEFT JOIN giants AS a ON a.code = code1
LEFT JOIN giants AS b ON b.code = code2
{% endblock %}

{% block projected_giants %}
{% set lines %}(
    SELECT place, weight, unnest(codes) AS code
    FROM (SELECT codes, weight, row_number() OVER (ORDER BY codes ASC) AS place FROM {{ giants }} AS basket) AS placed
){% endset %}
-- A giant basket is only searched for the frequent pairs.
SELECT prefix.id AS owner, a.weight, list(child.code ORDER BY child.code ASC) AS kept
FROM {{ lines }} AS a
JOIN {{ previous }} AS prefix ON prefix.code = a.code
JOIN {{ level }} AS child ON child.prefix_id = prefix.id
JOIN {{ lines }} AS b
    ON {{ use("mining/covers#slot", code=sql("b.code"), block=sql("b.place")) }}
    = {{ use("mining/covers#slot", code=sql("child.code"), block=sql("a.place")) }}
{% if piece %}
WHERE {{ piece.holds(sql("prefix.id")) }}
{% endif %}
GROUP BY prefix.id, a.place, a.weight
{% endblock %}
