{# A run's rules on other baskets, which are read as carts are. #}

{% block chosen %}
SELECT
    rule.rule_id, rule.segment_id, rule.itemset_id, rule.antecedent_id, rule.consequent_id, rule.support_count,
    _armine_place AS place, antecedent_text, consequent_text, support, confidence, lift, rule_key
FROM (
    SELECT *, row_number() OVER (ORDER BY {{ order }}) AS _armine_place FROM ({{ listed }}) AS listed
) AS listed
JOIN {{ rules }} AS rule ON rule.rule_id = listed.rule_id
{% endblock %}

{% block needed %}
SELECT itemset_id, size
FROM {{ itemsets }} AS itemset
WHERE itemset_id IN (
    SELECT antecedent_id FROM {{ chosen }} AS rule UNION SELECT itemset_id FROM {{ chosen }} AS rule
    {% if summary %}
    UNION SELECT consequent_id FROM {{ chosen }} AS rule
    {% endif %}
)
{% endblock %}

{% block holders %}
{% set wanted %}SELECT itemset_id FROM {{ needed }} AS needed{% endset %}
{{ use("analysis/containment#holders", wanted=wanted) }}
{% endblock %}

{% block matches %}
-- Each basket that has a rule's left side, and whether it has the right side too.
WITH holders AS MATERIALIZED (
    SELECT cart, itemset_id FROM (
{{ use("analysis/match#holders") }}
    ) AS holder
)
SELECT
    {% for tid in tids %}cart.tid{{ loop.index }} AS {{ tid|name }}, {% endfor %}rule.rule_id AS rule_id,
    whole.cart IS NOT NULL AS holds
    {% if by %}
    , segments.segment AS {{ segment_column|name }}
    {% endif %}
FROM {{ chosen }} AS rule
JOIN holders AS left_side ON left_side.itemset_id = rule.antecedent_id
LEFT JOIN holders AS whole ON whole.itemset_id = rule.itemset_id AND whole.cart = left_side.cart
JOIN (SELECT DISTINCT cart, {{ use("analysis/containment#key") }} FROM {{ cart_lines }} AS line) AS cart
    ON cart.cart = left_side.cart
{% if by %}
JOIN {{ segments }} AS segments ON segments.segment_id = rule.segment_id
{% endif %}
ORDER BY cart.cart ASC, rule.rule_id ASC
{% endblock %}

{% block summary %}
-- Each rule's measures on these baskets, beside the mined ones. A share of no baskets is NULL.
WITH counts AS MATERIALIZED (
    SELECT itemset_id, CAST(count(*) AS DOUBLE) AS found
    FROM (
{{ use("analysis/match#holders") }}
    ) AS holder
    GROUP BY itemset_id
)
SELECT
    rule.rule_id AS rule_id, antecedent_text, consequent_text,
    CAST(coalesce(whole.found, 0) AS BIGINT) AS support_count,
    coalesce(whole.found, 0) / total.baskets AS support,
    coalesce(whole.found, 0) / left_side.found AS confidence,
    coalesce(whole.found, 0) * total.baskets / (left_side.found * right_side.found) AS lift,
    rule.support AS mined_support, rule.confidence AS mined_confidence, rule.lift AS mined_lift,
    rule.support_count AS mined_support_count,
    CAST(coalesce(left_side.found, 0) AS BIGINT) AS antecedent_support_count,
    rule_key
    {% if by %}
    , segments.segment AS {{ segment_column|name }}
    {% endif %}
FROM {{ chosen }} AS rule
JOIN (
    SELECT segment_id, count(DISTINCT cart) AS baskets FROM {{ cart_lines }} AS line GROUP BY segment_id
) AS total ON total.segment_id = rule.segment_id
LEFT JOIN counts AS whole ON whole.itemset_id = rule.itemset_id
LEFT JOIN counts AS left_side ON left_side.itemset_id = rule.antecedent_id
LEFT JOIN counts AS right_side ON right_side.itemset_id = rule.consequent_id
{% if by %}
JOIN {{ segments }} AS segments ON segments.segment_id = rule.segment_id
{% endif %}
ORDER BY rule.place ASC
{% endblock %}
