{# Which of the `tested` rules are significant, after Webb. There is no recursion here, since
   DuckDB can hang if a recursive statement is interrupted. #}

{% block rules %}
{% if format_version == 1 %}
-- A result of format 1 has no size profiles. It answers by the view that it was stored with.
SELECT rule.*, passed.adjusted_lift, passed.p_value
FROM {{ tested }} AS rule
JOIN {{ table("significant_rules") }} AS passed ON passed.rule_id = rule.rule_id
{% else %}
-- The rules that beat each of their simpler rules by more than basket sizes and chance explain.
WITH candidates AS (
{{ use("store/measures/significant#candidates") }}
),
-- Most rules fall to the same screen on one item of their longer side.
screened AS (
    SELECT {{ rule_columns }}, log_factor
    FROM (
{% set longer_side %}
CASE WHEN consequent_size > antecedent_size THEN consequent_id ELSE antecedent_id END
{% endset %}
{% set sided %}(
{{ use("store/measures/lattice#sided", given=sql("candidates"), side=longer_side) }}
){% endset %}
{% set steps = use("store/measures/lattice#one_change", sided=sided, item=sql("item_ids[1]"), only_lost=1) %}
{{ use("store/measures/lattice#compared", steps=steps) }}
    ) AS tables
    WHERE {{ use("store/measures/significant#screen") }}
),
classes AS (
{{ use("store/measures/sizes#classes") }}
),
expected_first AS (
{{ use("store/measures/sizes#expected", only_ids=sql("SELECT unnest([itemset_id, antecedent_id, consequent_id]) FROM screened")) }}
),
-- Most of the rest fall to the first screen, once basket sizes are allowed for.
sized AS (
    SELECT
        rule_id, log_factor, size_lift, segment_id, baskets, support_count, itemset_id,
        least(antecedent_size, consequent_size) > 1 AS is_compound,
        -- Each item of a longer consequent must matter too, so such a rule is also turned round.
        unnest([antecedent_id, CASE WHEN consequent_size > 1 THEN consequent_id END]) AS side_id
    FROM (
        SELECT *, baskets / size_lift AS total, {{ use("store/measures/significant#cells") }}
        FROM (
{{ use("store/measures/sizes#rules", given=sql("screened"), expected=sql("expected_first")) }}
        ) AS rule
    ) AS tables
    WHERE {{ use("store/measures/significant#screen") }}
),
both_ways AS (
{{ use("store/measures/lattice#sided", given=sql("sized"), side=sql("side_id")) }}
),
-- A side of k items has 2^k simpler ones, so a rule meets them only if the nearest k let it through.
promising AS (
    SELECT * FROM both_ways WHERE rule_id IN (
        SELECT rule_id
        FROM (
{% set steps = use("store/measures/lattice#one_change", sided=sql("both_ways"), item=sql("unnest(item_ids)")) %}
{{ use("store/measures/lattice#compared", steps=steps) }}
        ) AS tables
        GROUP BY rule_id
        HAVING bool_and({{ use("store/measures/significant#screen") }})
    )
),
comparisons AS (
{% set kept %}rule_id, log_factor, size_lift, baskets{% if customer %}, customer_squares{% endif %}{% endset %}
    SELECT {{ kept }}, itemset_id, side_id, simpler_id, simpler_side_id, total, a, b, c
    FROM (
{% set steps = use("store/measures/lattice#every_change", sided=sql("promising")) %}
{{ use("store/measures/lattice#compared", steps=steps) }}
    ) AS tables
    UNION ALL
    -- A rule with several items a side may be two unrelated rules in one. So its items must go
    -- together however they are split in two.
    SELECT {{ kept }}, itemset_id, one_id, other_id, NULL, total, a, b, c
    FROM (
{% set compound %}(SELECT DISTINCT {{ kept }}, segment_id, support_count, itemset_id FROM promising WHERE is_compound){% endset %}
{{ use("store/measures/lattice#splits", given=compound) }}
    ) AS tables
),
expected AS (
{% set only_ids = sql("SELECT unnest([itemset_id, side_id, simpler_id, simpler_side_id]) FROM comparisons") %}
{{ use("store/measures/sizes#expected", only_ids=only_ids) }}
),
adjusted AS (
    SELECT
        comparisons.*,
        {{ use("store/measures/sizes#gain", whole="whole.@", side="side.@", simpler_whole="simpler.@",
            simpler_side="simpler_side.@", bare=sql("simpler_side_id IS NULL")) }} AS gain
    FROM comparisons
    LEFT JOIN expected AS whole ON whole.itemset_id = comparisons.itemset_id
    LEFT JOIN expected AS side ON side.itemset_id = side_id
    LEFT JOIN expected AS simpler ON simpler.itemset_id = simpler_id
    LEFT JOIN expected AS simpler_side ON simpler_side.itemset_id = simpler_side_id
)
SELECT rule.*, {{ formula("lift") }} / size_lift AS adjusted_lift, {{ use("store/measures/significant#p_value") }} AS p_value
FROM {{ rules }} AS rule
JOIN (
    SELECT rule_id, max(log_p) AS log_p, max(size_lift) AS size_lift
    FROM (
{{ use("store/measures/significant#tests", tables=sql("adjusted")) }}
    ) AS tests
    GROUP BY rule_id
) AS weakest USING (rule_id)
WHERE log_p <= ln({{ use("store/measures/significant#level") }})
{% endif %}
{% endblock %}

{# The same test for pairs, without a taxonomy. #}
{% block pairs %}
{% set tested %}(SELECT * FROM {{ rules }} WHERE antecedent_size = 1 AND consequent_size = 1){% endset %}
{% set named = sql("left_side.items, right_side.items, left_side.side_text, right_side.side_text") %}
{% set tables %}(
    SELECT
        rule.*, CAST(baskets AS DOUBLE) AS total, {{ use("store/measures/significant#cells") }},
        {{ use("store/measures/sizes#settled", gain=sql("expected * baskets / antecedent_support_count / consequent_support_count")) }} AS gain
        {% if customer %}
        , customer_squares
        {% endif %}
    FROM (
        -- The items are among the groups' keys, so that a filter on them comes before the work.
        SELECT
            left_side.items AS left_items, right_side.items AS right_items,
            left_side.side_text AS left_text, right_side.side_text AS right_text,
            {{ rule_columns }}, log_factor, sum(CAST(one.held AS DOUBLE) * other.held / in_class) AS expected
        FROM (
{{ use("store/measures/significant#candidates", tested=tested) }}
        ) AS rule
        JOIN ({{ use("store/views#sides", single_items=true) }}) AS left_side ON left_side.side_id = antecedent_id
        JOIN ({{ use("store/views#sides", single_items=true) }}) AS right_side ON right_side.side_id = consequent_id
        JOIN (SELECT item_id, size_class, baskets AS held FROM {{ profiles }}) AS one ON one.item_id = antecedent_id
        JOIN (SELECT item_id, size_class, baskets AS held FROM {{ profiles }}) AS other
            ON other.item_id = consequent_id AND other.size_class = one.size_class
        JOIN (
            SELECT segment_id AS owner, size_class, CAST(sum(baskets) AS DOUBLE) AS in_class
            FROM {{ basket_sizes }}
            GROUP BY segment_id, size_class
        ) AS classes ON classes.owner = segment_id AND classes.size_class = one.size_class
        GROUP BY {{ named }}, {{ rule_columns }}, log_factor
    ) AS rule
    {% if customer %}
    JOIN (SELECT itemset_id AS id, customer_squares FROM {{ itemsets }}) AS itemset ON itemset.id = rule.itemset_id
    {% endif %}
){% endset %}
-- A pair has one simpler rule, so no other itemset need be looked up.
SELECT *, {{ formula("lift") }} / gain AS adjusted_lift, {{ use("store/measures/significant#p_value") }} AS p_value
FROM (
{{ use("store/measures/significant#tests", tables=tables) }}
) AS tests
WHERE log_p <= ln({{ use("store/measures/significant#level") }})
{% endblock %}

{% block candidates %}
-- The rules that could pass against their consequent alone, if sizes and customers did not matter.
SELECT {{ rule_columns }}, log_factor
FROM (
    SELECT
        rule.*, CAST(baskets AS DOUBLE) AS total, {{ use("store/measures/significant#cells") }}
        , CAST(baskets - antecedent_support_count - consequent_support_count + support_count AS DOUBLE) AS d
    FROM {{ tested }} AS rule
) AS rule
LEFT JOIN (
{{ use("store/measures/significant#factors") }}
) AS factors ON factors.owner = segment_id AND k = antecedent_size + consequent_size
WHERE CASE WHEN {{ use("store/measures/significant#screen") }}
    THEN log_factor + {{ use("store/measures/significant#log_fisher", cells="") }} < 0
    ELSE FALSE
END
{% endblock %}

{% block cells %}
CAST(support_count AS DOUBLE) AS a,
CAST(antecedent_support_count - support_count AS DOUBLE) AS b,
CAST(consequent_support_count - support_count AS DOUBLE) AS c
{% endblock %}

{% block factors %}
-- The Bonferroni factor counts every rule of k items that the items allow, in every segment.
-- Pairs get half of the error rate, triples a quarter, and so on.
SELECT
    segment_id AS owner, k,
    sum(ln(greatest(items - k + 1e0, 1e0) / k)) OVER (PARTITION BY segment_id ORDER BY k ASC)
        + ln(power(2e0, k - 1) * greatest(power(2e0, k) - 2, 1e0) * count(*) OVER (PARTITION BY k)) AS log_factor
FROM {{ segments }} AS segments
CROSS JOIN {{ use("store/measures/sizes#lengths") }} AS lengths
{% endblock %}

{# A cheap test that loses no rule: Fisher's p is never as small as exp(-chi squared) / 20, and
   sizes and customers only weaken the evidence. #}
{% block screen %}
total * power(greatest(0e0, a * total - (a + b) * (a + c)), 2)
    > coalesce(log_factor, 0e0) * (a + b) * (a + c) * (total - a - b) * (total - a - c)
{% endblock %}

{% block tests %}
-- The corrected ln p of each table. If sizes alone multiply the simpler rule's confidence by some
-- gain, it is as if only 1 / gain of its baskets were in play.
SELECT *, log_factor + {{ use("store/measures/significant#log_fisher", cells="cell_") }} AS log_p
FROM (
    SELECT
        *,
        {% for cell, count in (("a", "a"), ("b", "b"), ("c", "c"), ("d", "(total / gain - a - b - c)")) %}
        {{ sql(count) }}{% if customer %} * a / customer_squares{% endif %} AS cell_{{ sql(cell) }}{{ sql("" if loop.last else ",") }}
        {% endfor %}
    {% if customer %}
    -- Rao and Scott: the baskets of repeat customers weigh less.
    {% endif %}
    FROM {{ tables }} AS tables
    {% if dialect == "postgres" %}
    OFFSET 0  -- so that each cell is worked out once
    {% endif %}
) AS weighed
{% endblock %}

{# `cells` is what stands before the names a, b, c and d. #}
{% block log_fisher %}
{% set x = sql(cells) %}
CASE WHEN {{ x }}a * {{ x }}d <= {{ x }}b * {{ x }}c THEN 0e0 ELSE
{{ use("store/measures/significant#log_tail") }}
END
{% endblock %}

{% block p_value %}
CASE WHEN log_p > -700 THEN exp(log_p) WHEN log_p <= -700 THEN 0e0 END
{% endblock %}

{% block level %}
{# The chance, at most, that unrelated items give any significant rule. #}
5e-2
{% endblock %}

{% block log_tail %}
-- ln of Fisher's p for the table (a, b, c, d), from above. Far out in the tail it is within a
-- few percent, at a fixed cost. First the table's own probability, by Burnside's formula:
-- with u = n + 1/2, ln n! is close to u ln u - u + ln(2 pi) / 2 - 1 / (24 u).
{% set x = cells|default("") %}
{% set a, b, c, d = sql(x + "a"), sql(x + "b"), sql(x + "c"), sql(x + "d") %}
{% macro u_ln_u() %}
{% set u %}({% for n in varargs %}{{ n }} + {% endfor %}5e-1){% endset %}
{{ u }} * ln{{ u }}
{%- endmacro %}
{{ u_ln_u(a, b) }} + {{ u_ln_u(c, d) }} + {{ u_ln_u(a, c) }} + {{ u_ln_u(b, d) }}
    - {{ u_ln_u(a, b, c, d) }}
    - {{ u_ln_u(a) }} - {{ u_ln_u(b) }} - {{ u_ln_u(c) }} - {{ u_ln_u(d) }}
    - 0.4189e0 + (1e0 / ({{ a }} + 5e-1) + 1e0 / ({{ b }} + 5e-1) + 1e0 / ({{ c }} + 5e-1) + 1e0 / ({{ d }} + 5e-1)) / 24e0
    -- Then the rest of the tail, as if it fell no faster than at its first step.
    - ln(1e0 - {{ b }} * {{ c }} / (({{ a }} + 1e0) * ({{ d }} + 1e0)))
{% endblock %}
