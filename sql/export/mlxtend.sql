{% block rules %}
-- The columns of mlxtend's association_rules, with its values where a measure is 0/0.
SELECT
    antecedent AS antecedents,
    consequent AS consequents,
    CAST(antecedent_support_count AS DOUBLE) / baskets AS "antecedent support",
    CAST(consequent_support_count AS DOUBLE) / baskets AS "consequent support",
    support,
    confidence,
    lift,
    CAST(1 AS DOUBLE) AS representativity,
    leverage,
    coalesce(conviction, CAST('Infinity' AS DOUBLE)) AS conviction,
    coalesce({{ formula("zhangs_metric") }}, 0) AS zhangs_metric,
    {{ formula("jaccard") }} AS jaccard,
    coalesce({{ formula("certainty") }}, 0) AS certainty,
    {{ formula("kulczynski") }} AS kulczynski
    {% if by %}
    , {{ by|name }}
    {% endif %}
FROM (
{{ use("store/views#decoded", given=rules, carried=["baskets"]) }}
) AS rule
{% if listing %}
WHERE rule_id IN (SELECT rule_id FROM ({{ listing }}) AS listed)
{% endif %}
ORDER BY rule_id ASC
{% endblock %}

{% block itemsets %}
SELECT
    support, items AS itemsets
    {% if by %}
    , {{ by|name }}
    {% endif %}
{% if listing %}
FROM ({{ listing }}) AS listed
{% else %}
FROM {{ view }}
ORDER BY itemset_id ASC
{% endif %}
{% endblock %}
