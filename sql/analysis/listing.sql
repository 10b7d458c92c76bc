{% block rules %}
{# `plain` are the columns of the view `rules`, and `added` those that are listed beside them. #}
{% if limit is none %}
{{ use("analysis/listing#ranked_rules", columns=plain + added) }}
{% else %}
-- An engine computes every column before it keeps the top rows, so rules are chosen by their
-- ids, and only then given their items and text.
WITH _armine_chosen AS (
    SELECT
        rule.*
        {% for column in added %}
        , chosen.{{ column|name }}
        {% endfor %}
    FROM {{ rules }} AS rule
    JOIN (
{{ use("analysis/listing#ranked_rules", columns=["rule_id"] + added) }}
    ) AS chosen ON chosen.rule_id = rule.rule_id
)
SELECT {{ (plain + added)|map("name")|commas }}
FROM (
{{ use("store/views#decoded", given=sql("_armine_chosen"), carried=added) }}
) AS listed
ORDER BY {{ order }}
{% endif %}
{% endblock %}

{% block ranked_rules %}
{% set rows %}
{% if measured and significant %}
(
    SELECT {% for column in plain + added if column != "p_value" %}rule.{{ column|name }}, {% endfor %}passed.p_value
    FROM {{ view("rule_measures") }} AS rule
    JOIN {{ view("significant_rules") }} AS passed ON passed.rule_id = rule.rule_id
)
{% else %}
{{ view("rule_measures" if measured else "significant_rules" if significant else "rules") }}
{% endif %}
{% endset %}
SELECT {{ columns|map("name")|commas }}
{% if one_per_itemset %}
FROM (
    SELECT listed.*, row_number() OVER (PARTITION BY itemset_id ORDER BY {{ order }}) AS _armine_place
    FROM {{ rows }} AS listed
    {{ use("analysis/listing#conditions") }}
) AS listed
WHERE _armine_place = 1
{% else %}
FROM {{ rows }} AS listed
{{ use("analysis/listing#conditions") }}
{% endif %}
ORDER BY {{ order }}
{% if limit is not none %}
LIMIT {{ limit }}
{% endif %}
{% endblock %}

{% block itemsets %}
SELECT {{ columns|map("name")|commas }}
{% if lacks_text %}
FROM (
    SELECT shown.*, array_to_string(itemset.labels, ', ') AS items_text
    FROM {{ view(kind) }} AS shown
    JOIN {{ itemsets }} AS itemset ON itemset.itemset_id = shown.itemset_id
) AS listed
{% else %}
FROM {{ view(kind) }} AS listed
{% endif %}
{{ use("analysis/listing#conditions") }}
ORDER BY {{ order }}
{% if limit is not none %}
LIMIT {{ limit }}
{% endif %}
{% endblock %}

{% block conditions %}
{# The itemsets that hold an item that matches one of the patterns, or else that matches none. #}
{% macro holding(wanted, matching=true) %}
(
    SELECT member.itemset_id
    FROM (SELECT itemset_id, unnest(item_ids) AS item_id FROM {{ itemsets }}) AS member
    WHERE member.item_id IN (
        SELECT item_id FROM {{ items }} AS known
        WHERE {{ matches(wanted) }} {{ sql("" if matching else "IS NOT TRUE") }}
    )
)
{%- endmacro %}
WHERE TRUE
{% for side in ("antecedent", "consequent") if patterns[side] %}
AND rule_id IN (
    SELECT rule_id FROM {{ rules }} AS rule
    WHERE {{ sql(side) }}_id NOT IN {{ holding(patterns[side], matching=false) }}
)
{% endfor %}
{% for pattern in patterns.contains %}
AND itemset_id IN {{ holding([pattern]) }}
{% endfor %}
{% if level is defined and level %}
AND itemset_id NOT IN (
    SELECT member.itemset_id
    FROM (SELECT itemset_id, unnest(item_ids) AS item_id FROM {{ itemsets }}) AS member
    WHERE member.item_id IN (SELECT item_id FROM {{ items }} AS known WHERE "level" <> {{ level|literal }})
)
{% endif %}
{% if patterns.exclude %}
AND itemset_id NOT IN {{ holding(patterns.exclude) }}
{% endif %}
{% if where %}
AND ({{ where }})
{% endif %}
{% endblock %}
