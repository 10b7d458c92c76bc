{% block rules %}
{% set improved %}(
{{ use("store/measures/improvement#rules") }}
){% endset %}
-- Each rule with what takes other itemsets to know: its improvement, and the lift that sizes predict.
WITH classes AS (
{{ use("store/measures/sizes#classes") }}
),
expected AS (
{{ use("store/measures/sizes#expected") }}
)
{{ use("store/measures/sizes#rules", given=improved, expected=sql("expected")) }}
{% endblock %}
