{# Which of the `tested` rules are significant, after Webb. There is no recursion here, since
   DuckDB can hang if a recursive statement is interrupted. #}

{% block rules %}
-- The rules that beat each of their simpler rules by more than basket sizes and chance explain.
WITH shapes AS (
    {{ use("store/measures/shapes") }}
),
candidates AS (
    SELECT rule.*, expected_lift, log_factor, {{ formula("lift") }} / greatest(1e0, expected_lift) AS adjusted_lift
    FROM {{ tested }} AS rule
    JOIN shapes USING (segment_id, antecedent_size, consequent_size)
    WHERE {{ formula("lift") }} / greatest(1e0, expected_lift) > 1
),
-- Most rules fall to a cheap screen on one item of their longer side. It loses none that would
-- pass below, since Fisher's p is never as small as exp(-chi squared) / 20.
screened AS (
    SELECT
        rule_id, adjusted_lift, expected_lift, log_factor, segment_id, baskets, support_count,
        itemset_id,
        -- Each item of a longer consequent must matter too, so such a rule is also turned round.
        unnest([antecedent_id, CASE WHEN consequent_size > 1 THEN consequent_id END]) AS side_id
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
    WHERE total * power(greatest(0e0, a * total - (a + b) * (a + c)), 2)
        > log_factor * (a + b) * (a + c) * (total - a - b) * (total - a - c)
),
both_ways AS (
{{ use("store/measures/lattice#sided", given=sql("screened"), side=sql("side_id")) }}
),
-- A side of k items has 2^k simpler ones, so a rule meets them only if it beats the nearest k.
promising AS (
    SELECT * FROM both_ways WHERE rule_id IN (
        SELECT rule_id FROM (
{% set steps = use("store/measures/lattice#one_change", sided=sql("both_ways"), item=sql("unnest(item_ids)")) %}
{{ use("store/measures/significant#passed", steps=steps) }}
        ) AS nearest
    )
)
SELECT rule.*, adjusted_lift, CASE WHEN log_p > -700 THEN exp(log_p) ELSE 0e0 END AS p_value
FROM {{ rules }} AS rule
JOIN (
{% set steps = use("store/measures/lattice#every_change", sided=sql("promising")) %}
{{ use("store/measures/significant#passed", steps=steps) }}
) AS passed USING (rule_id)
{% endblock %}

{% block passed %}
-- The rules that pass the test against each of these simpler rules, with their worst ln p.
SELECT * FROM (
    SELECT
        rule_id,
        adjusted_lift,
        max(log_factor + CASE WHEN a * d <= b * c THEN 0e0 ELSE
            {{ use("store/measures/significant#log_tail") }}
        END) AS log_p
    FROM (
        -- If basket sizes alone multiply the simpler rule's confidence by r, it is as if only
        -- 1 / r of its baskets were in play.
        SELECT
            tables.*,
            total / greatest(1e0, tables.expected_lift / shapes.expected_lift) - a - b - c AS d
        FROM (
{{ use("store/measures/lattice#compared", steps=steps) }}
        ) AS tables
        JOIN shapes
            ON shapes.segment_id = tables.segment_id
            AND shapes.antecedent_size = simpler_size
            AND shapes.consequent_size = other_size
    ) AS adjusted
    GROUP BY rule_id, adjusted_lift
) AS worst
WHERE log_p <= ln({{ use("store/measures/significant#level") }})
{% endblock %}

{% block level %}
{# The chance, at most, that unrelated items give any significant rule. #}
5e-2
{% endblock %}

{% block log_tail %}
-- ln of Fisher's p for the table (a, b, c, d), from above. Far out in the tail it is within a
-- few percent, at a fixed cost. First the table's own probability, by Burnside's formula:
-- with u = n + 1/2, ln n! is close to u ln u - u + ln(2 pi) / 2 - 1 / (24 u).
{% macro u_ln_u(n) %}({{ sql(n) }} + 5e-1) * ln({{ sql(n) }} + 5e-1){% endmacro %}
{{ u_ln_u("a + b") }} + {{ u_ln_u("c + d") }} + {{ u_ln_u("a + c") }} + {{ u_ln_u("b + d") }}
    - {{ u_ln_u("a + b + c + d") }}
    - {{ u_ln_u("a") }} - {{ u_ln_u("b") }} - {{ u_ln_u("c") }} - {{ u_ln_u("d") }}
    - 0.4189e0 + (1e0 / (a + 5e-1) + 1e0 / (b + 5e-1) + 1e0 / (c + 5e-1) + 1e0 / (d + 5e-1)) / 24e0
    -- Then the rest of the tail, as if it fell no faster than at its first step.
    - ln(1e0 - b * c / ((a + 1e0) * (d + 1e0)))
{% endblock %}
