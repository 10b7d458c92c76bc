{% block leaders %}
{% set order %}{{ formula("leverage") }} DESC, {{ formula("confidence") }} DESC, rule_id ASC{% endset %}
{% set batch %}
{% if size %}
(SELECT * FROM {{ rules }} ORDER BY {{ order }} LIMIT {{ size }})
{% else %}
{{ rules }}
{% endif %}
{% endset %}
-- The best rule of each itemset, best first.
SELECT rule_id
FROM (
    SELECT *, row_number() OVER (PARTITION BY itemset_id ORDER BY {{ order }}) AS best_place
    {% if significant %}
    FROM (
{{ use("store/measures/significant#rules", tested=batch) }}
    ) AS rule
    {% else %}
    FROM {{ batch }} AS rule
    {% endif %}
) AS ranked
WHERE best_place = 1
ORDER BY {{ order }}
LIMIT {{ count }}
{% endblock %}

{% block chosen %}
{% set given %}(SELECT * FROM {{ rules }} WHERE rule_id IN ({{ ids|commas or sql("NULL") }})){% endset %}
SELECT * FROM (
{{ use("store/views#decoded", given=given) }}
) AS rule
ORDER BY leverage DESC, confidence DESC, rule_id ASC
{% endblock %}

{% block significant %}
{% set order %}{{ formula("leverage") }} DESC, {{ formula("confidence") }} DESC, rule_id ASC{% endset %}
-- The best significant rule of each itemset.
SELECT {{ rule_columns }}
FROM (
    SELECT *, row_number() OVER (PARTITION BY itemset_id ORDER BY {{ order }}) AS best_place
    FROM (
{{ use("store/measures/significant#rules", tested=rules) }}
    ) AS rule
) AS ranked
WHERE best_place = 1
{% endblock %}
