{% block order %}
{{ formula("leverage") }} DESC, {{ formula("confidence") }} DESC, rule_id ASC
{% endblock %}

{# The best of the `tested` rules of each itemset, or the best that is `significant`. #}
{% block of_each_itemset %}
(
    SELECT *, row_number() OVER (PARTITION BY itemset_id ORDER BY {{ use("store/best#order") }}) AS best_place
    {% if significant %}
    FROM (
{{ use("store/measures/significant#rules") }}
    ) AS rule
    {% else %}
    FROM {{ tested }} AS rule
    {% endif %}
) AS ranked
WHERE best_place = 1
{% endblock %}

{% block leaders %}
{% set batch %}
{% if size %}
(SELECT * FROM {{ rules }} ORDER BY {{ use("store/best#order") }} LIMIT {{ size }})
{% else %}
{{ rules }}
{% endif %}
{% endset %}
-- The best rule of each itemset, best first.
SELECT rule_id
FROM {{ use("store/best#of_each_itemset", tested=batch) }}
ORDER BY {{ use("store/best#order") }}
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
-- The best significant rule of each itemset.
SELECT {{ rule_columns }}
FROM {{ use("store/best#of_each_itemset", tested=rules, significant=true) }}
{% endblock %}
