{# The public views, a block each. They read only stored tables, never one another. #}

{% block rules %}
{{ use("store/views#decoded", given=rules) }}
{% endblock %}

{% block pairs %}
{{ use("store/views#decoded", given=rules, single_items=true) }}
{% endblock %}

{% block rule_measures %}
{% set given %}(
{{ use("store/measures/measured#rules") }}
){% endset %}
{{ use("store/views#decoded", given=given, carried=measured_columns, last=["significant", "p_value"]) }}
{% endblock %}

{% block significant_rules %}
{% set given %}(
{{ use("store/measures/significant#rules", tested=rules) }}
){% endset %}
{{ use("store/views#decoded", given=given, carried=["adjusted_lift", "p_value"]) }}
{% endblock %}

{% block significant_pairs %}
{% set given %}(
{% if taxonomy %}
{% set tested %}(SELECT * FROM {{ rules }} WHERE antecedent_size = 1 AND consequent_size = 1){% endset %}
{{ use("store/measures/significant#rules", tested=tested) }}
{% else %}
{{ use("store/measures/significant#pairs") }}
{% endif %}
){% endset %}
{{ use("store/views#decoded", given=given, carried=["adjusted_lift", "p_value"], single_items=true, has_sides=not taxonomy) }}
{% endblock %}

{% block decoded %}
{# `given` has the stored rules' columns, and any that are `carried` into the view, or come `last`.
   If it `has_sides`, it has their items and text too. #}
{% set left, right = ("rule.left_", "rule.right_") if has_sides|default(false) else ("left_side.", "right_side.") %}
{% set text = "text" if has_sides|default(false) else "side_text" %}
-- Rules are stored as ids and counts. Here their sides are looked up, and their measures computed.
SELECT
    rule.rule_id AS rule_id,
    {{ sql(left + "items") }} AS antecedent,
    {{ sql(right + "items") }} AS consequent,
    rule.support_count AS support_count,
    {{ formula("support") }} AS support,
    {{ formula("confidence") }} AS confidence,
    {{ formula("lift") }} AS lift,
    {{ formula("leverage") }} AS leverage,
    {{ formula("conviction") }} AS conviction,
    {{ sql(left + text) }} AS antecedent_text,
    {{ sql(right + text) }} AS consequent_text,
    rule.antecedent_size AS antecedent_size,
    rule.consequent_size AS consequent_size,
    rule.antecedent_support_count AS antecedent_support_count,
    rule.consequent_support_count AS consequent_support_count,
    rule.itemset_id AS itemset_id,
    hex(xor(left_side.itemset_key, right_side.itemset_key << 3)) AS rule_key
    {% if valued %}
    , itemset.item_value AS item_value, itemset.basket_value AS basket_value
    {% endif %}
    {% for column in carried|default([]) %}
    , rule.{{ sql(column) }} AS {{ sql(column) }}
    {% endfor %}
    {% if by %}
    , segments.segment AS {{ by|name }}
    {% endif %}
    {% for column in last|default([]) %}
    , rule.{{ sql(column) }} AS {{ sql(column) }}
    {% endfor %}
    {% if customer %}
    , itemset.customers AS customers
    {% endif %}
FROM {{ given }} AS rule
JOIN ({{ use("store/views#sides") }}) AS left_side ON left_side.side_id = rule.antecedent_id
JOIN ({{ use("store/views#sides") }}) AS right_side ON right_side.side_id = rule.consequent_id
{% if valued or customer %}
JOIN (
    SELECT itemset_id{% if valued %}, item_value, basket_value{% endif %}{% if customer %}, customers{% endif %} FROM {{ itemsets }}
) AS itemset ON itemset.itemset_id = rule.itemset_id
{% endif %}
{% if by %}
JOIN (SELECT segment_id, segment FROM {{ segments }}) AS segments
    ON segments.segment_id = rule.segment_id
{% endif %}
{% endblock %}

{% block sides %}
{# Text is made once for each itemset, not once for each of its rules. #}
SELECT
    itemset_id AS side_id, {{ sql("items[1]" if single_items is defined else "items") }} AS items,
    itemset_key, array_to_string({{ sql("labels" if labelled else "items") }}, ', ') AS side_text
FROM {{ itemsets }}
{% if single_items is defined %}
WHERE size = 1
{% endif %}
{% endblock %}

{% block itemsets %}
{{ use("store/views#listed", given=itemsets) }}
{% if condensed %}
WHERE error({{ not_all|literal }})
{% endif %}
{% endblock %}

{% block listed %}
SELECT
    itemset.itemset_id AS itemset_id,
    itemset.items AS items,
    itemset.size AS size,
    itemset.support_count AS support_count,
    CAST(itemset.support_count AS DOUBLE) / segments.baskets AS support
    {% if valued %}
    , itemset.item_value AS item_value, itemset.basket_value AS basket_value
    {% endif %}
    {% if by %}
    , segments.segment AS {{ by|name }}
    {% endif %}
    , array_to_string(itemset.{{ sql("labels" if labelled else "items") }}, ', ') AS items_text
    {% if customer %}
    , itemset.customers AS customers
    {% endif %}
FROM {{ given }} AS itemset
JOIN {{ segments }} AS segments ON segments.segment_id = itemset.segment_id
{% endblock %}

{# Raises an error unless the search was whole, and is otherwise true. #}
{% block is_whole %}
{% if narrowed %}
error({{ why_not|literal }})
{% elif condensed %}
CASE WHEN (SELECT max(CASE WHEN truncated THEN 1 END) FROM {{ run }}) = 1 THEN error({{ cut_short|literal }}) ELSE TRUE END
{% else %}
TRUE
{% endif %}
{% endblock %}

{% block closed_itemsets %}
-- Closed: no itemset with one more item has the same support.
{{ use("store/views#listed", given=closed if condensed else itemsets) }}
{% if not (narrowed or condensed) %}
{{ use("store/views#has_no_superset") }} AND superset.support_count = itemset.support_count
{% endif %}
WHERE {{ use("store/views#is_whole") }}
{% endblock %}

{% block maximal_itemsets %}
-- Maximal: no itemset with one more item is frequent.
{{ use("store/views#listed", given=closed if condensed else itemsets) }}
{% if not (narrowed or condensed) %}
{{ use("store/views#has_no_superset") }}
{% endif %}
WHERE {{ use("store/views#is_whole") }}
{% if condensed and not narrowed %}
    AND is_maximal
{% endif %}
{% endblock %}

{% block has_no_superset %}
ANTI JOIN {{ lacking_one }} AS superset
    ON superset.subset_key = itemset.itemset_key{% if by %} AND superset.segment_id = itemset.segment_id{% endif %}
{% endblock %}

{% block generator_itemsets %}
-- A generator has less support than each of its subsets, the empty one included.
{{ use("store/views#listed", given=itemsets) }}
{% if not narrowed %}
ANTI JOIN (SELECT itemset_id FROM {{ links }} AS link WHERE subset_count = support_count) AS implied
    ON implied.itemset_id = itemset.itemset_id
{% endif %}
WHERE {{ use("store/views#is_whole") }}
{% if not narrowed %}
    AND itemset.support_count < segments.baskets
{% endif %}
{% endblock %}

{% block items %}
-- The frequent items.
SELECT
    known.item AS item,
    known.label AS label,
    known.support_count AS support_count,
    CAST(known.support_count AS DOUBLE) / segments.baskets AS support
    {% if by %}
    , segments.segment AS {{ by|name }}
    {% endif %}
    {% if levelled %}
    , known."level" AS "level", known."key" AS "key"
    {% endif %}
FROM {{ items }} AS known
JOIN {{ segments }} AS segments ON segments.segment_id = known.segment_id
{% endblock %}

{% block rule_items %}
-- A row for each item of each rule.
SELECT rule.rule_id AS rule_id, rule.side AS side, known.item AS item, known.label AS label
    {% if by %}
    , segments.segment AS {{ by|name }}
    {% endif %}
    {% if levelled %}
    , known."level" AS "level", known."key" AS "key"
    {% endif %}
FROM (
    SELECT rule_id, 'antecedent' AS side, antecedent_id AS side_id FROM {{ rules }}
    UNION ALL
    SELECT rule_id, 'consequent', consequent_id FROM {{ rules }}
) AS rule
JOIN (SELECT itemset_id, unnest(item_ids) AS item_id FROM {{ itemsets }}) AS member
    ON member.itemset_id = rule.side_id
JOIN {{ items }} AS known ON known.item_id = member.item_id
JOIN {{ segments }} AS segments ON segments.segment_id = known.segment_id
{% endblock %}

{% block segments %}
-- What each segment holds.
SELECT
    segments.segment AS {{ by|name }},
    segments.baskets AS baskets,
    segments.min_count AS min_count,
    coalesce(itemset.found, 0) AS itemsets,
    coalesce(rule.found, 0) AS rules
    {% if customer %}
    , segments.customers AS customers
    {% endif %}
FROM {{ segments }} AS segments
LEFT JOIN (SELECT segment_id, count(*) AS found FROM {{ itemsets }} GROUP BY segment_id) AS itemset
    ON itemset.segment_id = segments.segment_id
LEFT JOIN (SELECT segment_id, count(*) AS found FROM {{ rules }} GROUP BY segment_id) AS rule
    ON rule.segment_id = segments.segment_id
{% endblock %}

{% block passes %}
SELECT
    "size" AS "size", joined AS joined, candidates AS candidates, frequent AS frequent,
    counting AS counting, "seconds" AS "seconds"
FROM {{ passes }}
ORDER BY size ASC
{% endblock %}

{% block run %}
SELECT
    "source" AS "source", baskets AS baskets, min_count AS min_count, minconf AS minconf,
    max_len AS max_len, truncated AS truncated, format_version AS format_version,
    "options" AS "options", "version" AS "version", started AS started, "seconds" AS "seconds"
FROM {{ run }}
{% endblock %}

{% block measures %}
SELECT * FROM (VALUES
    {% for row in catalogue %}
    ({{ row|map("literal")|commas }}){{ sql("" if loop.last else ",") }}
    {% endfor %}
) AS catalogue (name, formula, "range", "symmetric", inversion_invariant, null_invariant)
{% endblock %}
