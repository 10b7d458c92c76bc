{% block first %}
-- Rules with one item on the right. A rule's id is its itemset's base, plus a bit for the place
-- of each item that it has on the right.
{% set with_bases %}
(
    -- An itemset of k items has 2^k - 2 rule ids, after those of the itemsets before it.
    SELECT
        itemset.*, segments.baskets,
        CASE size
{% for k, earlier_itemsets, earlier_rules in id_ranges %}
            WHEN {{ k }} THEN {{ earlier_rules }} + CAST(itemset_id - 1 - {{ earlier_itemsets }} AS BIGINT) * {{ 2 ** k - 2 }}
{% endfor %}
        END AS id_base
    FROM {{ longer }} AS itemset
    JOIN {{ segments }} AS segments ON segments.segment_id = itemset.segment_id
)
{%- endset %}
SELECT
    id_base + (CAST(1 AS BIGINT) << CAST(place AS INTEGER)) AS rule_id,
    itemset_id, subset_id AS antecedent_id, item_id AS consequent_id, segment_id,
    size - 1 AS antecedent_size, 1 AS consequent_size,
    support_count, subset_count AS antecedent_support_count, item_count AS consequent_support_count,
    baskets, CAST(place AS INTEGER) AS place, item_key AS consequent_key
FROM {{ use("mining/subsets#links", whole=with_bases, itemsets=shorter) }} AS link
WHERE {{ use("mining/rules#confident", both=sql("support_count"), left=sql("subset_count")) }}
{% if consequent %}
    AND item_id IN (SELECT item_id FROM {{ items }} WHERE {{ consequent }})
{% endif %}
{% endblock %}

{% block grow %}
-- ap-genrules: consequents of {{ size }} items. A rule that met minconf gives up one more item of its
-- antecedent. Confidence can only fall, so nothing grows from a rule that failed; and the
-- antecedent's own rule for that item (the step) is at least as confident, so it is there.
SELECT
    parent.rule_id + (CAST(1 AS BIGINT) << (step.place + {{ size - 1 }})) AS rule_id,
    parent.itemset_id, step.antecedent_id, consequent.itemset_id AS consequent_id, parent.segment_id,
    step.antecedent_size, {{ size }} AS consequent_size,
    parent.support_count,
    step.antecedent_support_count,
    consequent.support_count AS consequent_support_count,
    parent.baskets, step.place + {{ size - 1 }} AS place, consequent.itemset_key AS consequent_key
FROM {{ parents }} AS parent
JOIN {{ steps }} AS step ON step.itemset_id = parent.antecedent_id
JOIN {{ consequents }} AS consequent
    ON consequent.itemset_key = xor(parent.consequent_key, step.consequent_key)
{% if segmented %}
    AND consequent.segment_id = least(parent.segment_id, step.segment_id)
{% endif %}
WHERE step.place + {{ size - 1 }} > parent.place
    AND {{ use("mining/rules#confident", both=sql("parent.support_count"), left=sql("step.antecedent_support_count")) }}
{% endblock %}

{# Whole numbers are compared, so that no rounding decides. #}
{% block confident %}
{% if minconf %}
{% set type = sql("HUGEINT" if wide_products else "BIGINT") %}
CAST({{ both }} AS {{ type }}) * {{ minconf.denominator }} >= CAST({{ left }} AS {{ type }}) * {{ minconf.numerator }}
{% else %}
TRUE
{% endif %}
{% endblock %}

{% block stored %}
{% for rules in parts %}
SELECT
    rule_id, itemset_id, antecedent_id, consequent_id, segment_id, antecedent_size, consequent_size,
    support_count, antecedent_support_count, consequent_support_count, baskets
FROM {{ rules }} AS rule
{% if not loop.last %}
UNION ALL
{% endif %}
{% else %}
-- No rules, in the columns and types that rules have.
SELECT
    long_zero AS rule_id, zero AS itemset_id, zero AS antecedent_id, zero AS consequent_id,
    zero AS segment_id, zero AS antecedent_size, zero AS consequent_size,
    long_zero AS support_count, long_zero AS antecedent_support_count,
    long_zero AS consequent_support_count, long_zero AS baskets
FROM (SELECT CAST(0 AS INTEGER) AS zero, CAST(0 AS BIGINT) AS long_zero) AS zeros
WHERE FALSE
{% endfor %}
{% endblock %}
