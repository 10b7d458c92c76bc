{# What basket sizes alone predict. Each item keeps its own share of the baskets of each class of
   size, and within a class the items are taken to be unrelated. Counts are held as logarithms. #}

{% block classes %}
-- Each class of size. k items of a basket of s must find room: they can stand in s(s-1)...(s-k+1)
-- ways, not s^k. `room` is the ln of that ratio, and `room_but_one` the same for k - 1 items.
SELECT *, lag(room, 1, 0e0) OVER (PARTITION BY segment_id, size_class ORDER BY k ASC) AS room_but_one
FROM (
    SELECT
        segment_id, size_class, k, CAST(sum(baskets) AS DOUBLE) AS baskets,
        ln(sum(baskets * exp(greatest(log_ways, -2e1))) / sum(baskets))
            - k * ln(sum(CAST(baskets AS DOUBLE) * size) / sum(baskets)) AS room
    FROM (
        SELECT
            segment_id, size_class, baskets, size, k,
            sum(CASE WHEN k <= size THEN ln(size - k + 1e0) ELSE -1e3 END)
                OVER (PARTITION BY segment_id, size ORDER BY k ASC) AS log_ways
        FROM {{ basket_sizes }}
        CROSS JOIN {{ use("store/measures/sizes#lengths") }} AS lengths
        WHERE size > 0
    ) AS sizes
    GROUP BY segment_id, size_class, k
) AS classes
{% endblock %}

{% block lengths %}
(SELECT unnest(range(1, max(size) + 1)) AS k FROM {{ itemsets }} AS itemset)
{% endblock %}

{# It reads the block above as `classes`. Here and in significant.sql, a LEFT JOIN that always finds
   a row, or a CASE round a test, keeps PostgreSQL from expecting one row and nesting its loops. #}
{% block expected %}
-- Each itemset's expected count: if no item needs room, if all do, and if all but one do.
-- The first suits common items, and the second rare ones.
SELECT
    itemset_id,
    ln(sum(exp(log_count))) AS free,
    ln(sum(exp(log_count + room))) AS cramped,
    ln(sum(exp(log_count + room_but_one))) AS one_free
FROM (
    SELECT itemset_id, room, room_but_one, log_product - (k - 1) * ln(baskets) AS log_count
    FROM (
        SELECT itemset_id, segment_id, size AS k, size_class, sum(log_baskets) AS log_product
        FROM (
            SELECT itemset_id, segment_id, size, unnest(item_ids) AS item_id
            FROM {{ itemsets }} AS itemset
            {# Spark copies a step for each reference to it, and would drown in the copies. #}
            {% if only_ids is defined and dialect != "spark" %}
            WHERE itemset_id IN ({{ only_ids }})
            {% endif %}
        ) AS member
        JOIN (
            SELECT item_id, size_class, ln(CAST(baskets AS DOUBLE)) AS log_baskets FROM {{ profiles }} AS profile
        ) AS profile USING (item_id)
        GROUP BY itemset_id, segment_id, size, size_class
        HAVING CASE WHEN count(*) = size THEN TRUE ELSE FALSE END
    ) AS shared
    LEFT JOIN classes USING (segment_id, size_class, k)
) AS by_class
GROUP BY itemset_id
{% endblock %}

{% block rules %}
-- Each rule with the lift that sizes alone give it.
SELECT rule.*, {{ use("store/measures/sizes#gain", whole="whole.@", side="side.@", simpler_whole="other.@") }} AS size_lift
FROM {{ given }} AS rule
LEFT JOIN {{ expected }} AS whole ON whole.itemset_id = rule.itemset_id
LEFT JOIN {{ expected }} AS side ON side.itemset_id = rule.antecedent_id
LEFT JOIN {{ expected }} AS other ON other.itemset_id = rule.consequent_id
{% endblock %}

{# How many times a simpler rule's confidence sizes would give a rule. The four holes are patterns,
   in which @ stands for a column of `expected`. `bare` tells if the simpler antecedent is empty. #}
{% block gain %}
{% macro of(pattern, column) %}{{ sql(pattern.replace("@", column)) }}{% endmacro %}
{% macro simpler(whole_column, side_column) %}
{% if simpler_side is defined %}
CASE WHEN {{ bare }} THEN {{ of(simpler_whole, side_column) }} - ln(CAST(baskets AS DOUBLE))
        ELSE {{ of(simpler_whole, whole_column) }} - {{ of(simpler_side, side_column) }} END
{%- else %}
({{ of(simpler_whole, side_column) }} - ln(CAST(baskets AS DOUBLE)))
{%- endif %}
{% endmacro %}
{% set largest %}
exp(greatest(
    {% for whole_column, side_column in (("free", "free"), ("cramped", "cramped"), ("one_free", "cramped")) %}
    {{ of(whole, whole_column) }} - {{ of(side, side_column) }} - {{ simpler(whole_column, side_column) }}{{ sql("" if loop.last else ",") }}
    {% endfor %}
))
{%- endset %}
{{ use("store/measures/sizes#settled", gain=largest) }}
{% endblock %}

{# A gain is never under 1. Its last digits depend on the order of a sum, and so are dropped. #}
{% block settled %}
greatest(1e0, floor(1e9 * {{ gain }} + 5e-1) / 1e9)
{% endblock %}
