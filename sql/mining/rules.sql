{% block whole %}
(
    -- An itemset of k items has 2^k - 2 rule ids, after those of the itemsets before it. Its
    -- ceiling is the most baskets that an antecedent may be in: a whole number, so no rounding decides.
{% set ceiling %}
{% if minconf %}
{% set type = sql("HUGEINT" if wide_products else "BIGINT") %}
CAST(least(baskets, CAST(support_count AS {{ type }}) * {{ minconf.denominator }} // {{ minconf.numerator }}) AS BIGINT)
{%- else %}
baskets
{%- endif %}
{% endset %}
    SELECT
        itemset.*, segments.baskets,
        CASE size
{% for k, earlier_itemsets, earlier_rules in id_ranges %}
            WHEN {{ k }} THEN {{ earlier_rules }} + CAST(itemset.itemset_id - 1 - {{ earlier_itemsets }} AS BIGINT) * {{ 2 ** k - 2 }}
{% endfor %}
        END AS id_base,
        {% if ceilings %}least({{ ceiling }}, lowered.ceiling_count){% else %}{{ ceiling }}{% endif %} AS ceiling_count
    FROM {{ longer }} AS itemset
    JOIN {{ segments }} AS segments ON segments.segment_id = itemset.segment_id
{% if ceilings %}
    JOIN {{ ceilings }} AS lowered ON lowered.itemset_id = itemset.itemset_id
{% endif %}
{% for ids in contained %}
    {{ sql("WHERE" if loop.first else "AND") }} itemset.itemset_id IN (SELECT id FROM {{ ids }} AS holding)
{% endfor %}
)
{% endblock %}

{% block some %}
(SELECT * FROM {{ whole }} AS itemset WHERE itemset_id BETWEEN {{ ids[0] }} AND {{ ids[-1] }})
{% endblock %}

{% block moves %}
-- Rules with one item on the right. A rule's id is its itemset's base, plus a bit for the place
-- of each item that it has on the right.
SELECT
    id_base + (CAST(1 AS BIGINT) << CAST(place AS INTEGER)) AS rule_id,
    itemset_id, subset_id AS antecedent_id, item_id AS consequent_id, segment_id,
    size - 1 AS antecedent_size, 1 AS consequent_size,
    support_count, subset_count AS antecedent_support_count, item_count AS consequent_support_count, baskets,
    CAST(place AS INTEGER) AS place, item_key AS moved_key,
    CAST(1 AS BIGINT) << CAST(place AS INTEGER) AS place_bits, 1 AS moved_size,
    xor(itemset_key, item_key) AS antecedent_key, item_key AS consequent_key, ceiling_count
FROM {{ use("mining/subsets#links") }} AS link
WHERE subset_count <= ceiling_count
{% if consequent %}
    AND item_id IN (SELECT item_id FROM {{ items }} WHERE {{ consequent }})
{% endif %}
{% endblock %}

{% block grow %}
-- ap-genrules: rules of {{ made }} moves. A rule makes a later move of its itemset. Its antecedent
-- can only gain baskets, so nothing grows from a rule or a move that passed the ceiling.
SELECT
    parent.rule_id + move.place_bits AS rule_id,
    move.itemset_id, antecedent.itemset_id AS antecedent_id, consequent.itemset_id AS consequent_id,
    move.segment_id, antecedent.size AS antecedent_size, consequent.size AS consequent_size,
    move.support_count, antecedent.support_count AS antecedent_support_count,
    consequent.support_count AS consequent_support_count,
    move.baskets, move.place, xor(parent.moved_key, move.moved_key) AS moved_key
FROM {{ parents }} AS parent
JOIN {{ moves }} AS move ON move.itemset_id = parent.itemset_id AND move.place > parent.place
JOIN {{ antecedents }} AS antecedent
    ON antecedent.itemset_key = xor(move.antecedent_key, parent.moved_key)
{% if segmented %}
    AND antecedent.segment_id = least(parent.segment_id, move.segment_id)
{% endif %}
JOIN {{ consequents }} AS consequent
    ON consequent.itemset_key = xor(move.consequent_key, parent.moved_key)
{% if segmented %}
    AND consequent.segment_id = least(parent.segment_id, move.segment_id)
{% endif %}
WHERE antecedent.support_count <= move.ceiling_count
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
-- No rules, in the columns and types that rules have. Spark would fold a 0 into a division.
SELECT
    no_long AS rule_id, no_int AS itemset_id, no_int AS antecedent_id, no_int AS consequent_id,
    no_int AS segment_id, no_int AS antecedent_size, no_int AS consequent_size,
    no_long AS support_count, no_long AS antecedent_support_count,
    no_long AS consequent_support_count, no_long AS baskets
FROM (SELECT CAST(NULL AS INTEGER) AS no_int, CAST(NULL AS BIGINT) AS no_long) AS nothing
WHERE FALSE
{% endfor %}
{% endblock %}
