{% block packed %}
{% set listed %}list(code){% if codes.uncoded_lines != 0 %} FILTER (WHERE code IS NOT NULL){% endif %}{% endset %}
-- Pack the lines: one row a basket, with its codes in order and each only once.
-- Few lists need to be put right, since either the lines or each list has been sorted.
SELECT
    segment_id,{{ sql(" customer," * lines.has_customer) }}
    CASE
        WHEN len(list_filter(codes[2:], lambda code, i: code <= codes[i])) > 0
        THEN list_sort(list_distinct(codes), 'ASC')
        ELSE coalesce(codes, [])
    END AS codes
FROM (
    SELECT
        {% if not lines.segmented %}0 AS {% endif %}segment_id,{{ sql(" min(customer) AS customer," * lines.has_customer) }}
        {% if in_order %}{{ listed }}{% else %}list_sort({{ listed }}, 'ASC'){% endif %} AS codes
    FROM {{ coded }} AS coded
    GROUP BY {{ key }}
) AS basket
{% endblock %}

{% block are_scattered %}
-- Scattered lines would miss the cache as they are grouped. The first lines tell.
SELECT 2 * count(DISTINCT {{ hashed_tids }}) > count(*)
FROM (SELECT * FROM {{ lines.rows }} AS line LIMIT {{ probed }}) AS line
{% endblock %}
