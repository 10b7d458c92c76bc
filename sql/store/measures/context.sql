{% block rules %}
-- Each rule with what takes other itemsets to know: its improvement, and the lift that sizes predict.
WITH expected AS (
{{ use("store/measures/sizes#expected") }}
)
SELECT
    rule.*,
    {{ use("store/measures/sizes#gain", whole="whole.@", side="side.@", simpler_whole="other.@") }} AS size_lift
FROM (
{{ use("store/measures/improvement#rules") }}
) AS rule
JOIN expected AS whole ON whole.itemset_id = rule.itemset_id
JOIN expected AS side ON side.itemset_id = rule.antecedent_id
JOIN expected AS other ON other.itemset_id = rule.consequent_id
{% endblock %}
