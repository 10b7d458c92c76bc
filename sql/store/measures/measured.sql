{% block rules %}
-- Each rule with its contingency table and the measures of the catalogue.
SELECT
    {{ rule_columns }},
    p_value IS NOT NULL AS significant, p_value,
    {% for column, term in terms.measures.items() %}
    {{ term }} AS {{ sql(column) }},
    {% endfor %}
    {% if taxonomy %}
    beaten_by_subset OR rule_id IN (
{{ use("store/measures/measured#beaten_by_ancestor") }}
    ) AS redundant
    {% else %}
    beaten_by_subset AS redundant
    {% endif %}
FROM (
{{ use("store/measures/hypergeometric#tails", tables=use("store/measures/measured#terms")) }}
) AS tables
{% endblock %}

{% block terms %}
-- Each rule with the terms that the formulas use.
SELECT
    *,
    {% for word, term in terms.shorthands.items() %}
    {{ term }} AS {{ sql(word) }},
    {% endfor %}
    support_count / f1x - improvement AS simpler_confidence,
    -- The least f11 that the margins and the run's thresholds allow.
    least(f11, greatest(
        f1x - fx0,
        min_count,
        minconf * f1x,
        4e0 * f1x * fx1 * min_count / power(N + min_count, 2)
    )) AS least_f11
FROM (
    SELECT
        rule.*,
        {% for word, term in terms.counts.items() %}
        {{ term }} AS {{ sql(word) }},
        {% endfor %}
        {% if taxonomy or dialect != "duckdb" %}
        p_value,
        {% endif %}
        min_count,
        minconf
    FROM (
        {{ use("store/measures/context#rules") }}
    ) AS rule
    JOIN (
        SELECT
            segment_id,
            minconf,
            -- A share of the baskets is taken as it was given, before it was rounded up.
            CASE WHEN ceil(minsup * baskets) = min_count THEN minsup * baskets ELSE min_count END
                AS min_count
        FROM {{ segments }}
        CROSS JOIN (SELECT minconf, minsup FROM {{ run }}) AS run
    ) AS thresholds USING (segment_id)
    {% if taxonomy or dialect != "duckdb" %}
    {# Otherwise the context has the p-value, as an expression that costs nothing unless it is read. #}
    LEFT JOIN (
        SELECT rule_id AS passed_id, max(p_value) AS p_value FROM (
{{ use("store/measures/significant#rules", tested=rules) }}
        ) AS significant_rules
        GROUP BY rule_id
    ) AS passed ON passed_id = rule.rule_id
    {% endif %}
) AS counted
{% endblock %}

{% block beaten_by_ancestor %}
{% set sided %}(
{{ use("store/measures/lattice#sided", given=rules, side=sql("antecedent_id")) }}
){% endset %}
{% set steps = use("store/measures/lattice#one_change", sided=sided, item=sql("unnest(item_ids)"), only_lost=0) %}
-- The rules that do not beat one whose antecedent holds an ancestor in place of an item.
SELECT rule_id
FROM (
{{ use("store/measures/lattice#compared", steps=steps) }}
) AS tables
WHERE CAST(a AS HUGEINT) * CAST(total AS HUGEINT)
    <= CAST(a + b AS HUGEINT) * CAST(a + c AS HUGEINT)
{% endblock %}
