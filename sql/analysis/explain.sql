{% block by_id %}
SELECT * FROM {{ given }} WHERE rule_id = {{ rule_id }}
{% endblock %}

{% block by_key %}
SELECT rule_id FROM {{ given }} WHERE rule_key = {{ key|literal }} ORDER BY rule_id ASC LIMIT 2
{% endblock %}

{% block measured %}
{% set tested %}({{ use("analysis/explain#by_id", given=rules) }}){% endset %}
{% if format_version == 1 %}
SELECT measured.*, p_value IS NOT NULL AS significant, p_value
FROM ({{ use("analysis/explain#by_id", given=table("rule_measures")) }}) AS measured
LEFT JOIN (SELECT rule_id, p_value FROM {{ table("significant_rules") }}) AS passed USING (rule_id)
{% else %}
-- The view `rule_measures`, as if the run had this rule alone.
{{ use("store/views#rule_measures", rules=tested) }}
{% endif %}
{% endblock %}

{% block simpler %}
-- The rules with the same consequent, whose antecedents follow from this rule's: they hold some of
-- its items or their ancestors, or nothing. Their counts are among the stored itemsets.
WITH rule AS (
    SELECT kept.*, right_side.itemset_key AS right_key
    FROM {{ rules }} AS kept
    JOIN {{ itemsets }} AS right_side ON right_side.itemset_id = kept.consequent_id
    WHERE rule_id = {{ rule_id }}
),
given AS (
    SELECT unnest(item_ids) AS item_id
    FROM {{ itemsets }}
    WHERE itemset_id IN (SELECT antecedent_id FROM rule)
),
implied AS (
    SELECT item_id FROM given
    UNION
    SELECT ancestor_id FROM {{ ancestors }} WHERE item_id IN (SELECT item_id FROM given)
),
sides AS (
    SELECT side.itemset_id, side.support_count, side.size, side.{{ sql("labels" if labelled else "items") }} AS names,
        xor(side.itemset_key, rule.right_key) AS whole_key,
        side.size + rule.consequent_size AS whole_size,
        rule.segment_id
    FROM {{ itemsets }} AS side
    JOIN rule ON rule.segment_id = side.segment_id AND rule.antecedent_id <> side.itemset_id
    WHERE side.itemset_id IN (
        SELECT itemset_id
        FROM (SELECT itemset_id, size, unnest(item_ids) AS item_id FROM {{ itemsets }}) AS member
        WHERE item_id IN (SELECT item_id FROM implied)
        GROUP BY itemset_id, size
        HAVING count(*) = size
    )
),
simpler AS (
    SELECT
        array_to_string(side.names, ', ') AS side_text, kept.rule_id, side.size, side.itemset_id,
        whole.support_count AS hits, side.support_count AS trials
    FROM sides AS side
    JOIN {{ itemsets }} AS whole
        ON whole.itemset_key = side.whole_key
        AND whole.segment_id = side.segment_id
        AND whole.size = side.whole_size
    LEFT JOIN (
        SELECT * FROM {{ rules }} WHERE consequent_id IN (SELECT consequent_id FROM rule)
    ) AS kept ON kept.antecedent_id = side.itemset_id
    UNION ALL
    SELECT NULL, NULL, 0, 0, consequent_support_count, baskets FROM rule
)
{# Not count(*) OVER (), on which DuckDB 1.x can crash (duckdb/duckdb#22352). #}
SELECT side_text, rule_id, hits, trials, (SELECT count(*) FROM simpler) AS found
FROM simpler
ORDER BY CAST(hits AS DOUBLE) / trials DESC, size ASC, itemset_id ASC
LIMIT {{ most }}
{% endblock %}

{% block examples %}
{% macro in_segment() %}
{% if by %}
AND line.segment IS NOT DISTINCT FROM
    (SELECT segment FROM {{ segments }} AS segments JOIN rule USING (segment_id))
{% endif %}
{% endmacro %}
-- The first baskets that hold a rule's antecedent, with its consequent and without: a row for each
-- of their first items, the rule's own leading. `total` counts all the baskets of that kind.
WITH rule AS (
    SELECT * FROM {{ rules }} WHERE rule_id = {{ rule_id }}
),
wanted AS (
    SELECT {{ as_text(sql("known.item")) }} AS item, member.is_left
    FROM (
        SELECT
            unnest(side.item_ids) AS item_id,
            CASE WHEN side.itemset_id = rule.antecedent_id THEN 1 ELSE 0 END AS is_left
        FROM {{ itemsets }} AS side
        JOIN rule ON side.itemset_id IN (rule.antecedent_id, rule.consequent_id)
    ) AS member
    JOIN {{ items }} AS known ON known.item_id = member.item_id
),
chosen AS (
    SELECT *
    FROM (
        SELECT
            *,
            row_number() OVER (PARTITION BY holds ORDER BY {{ sold.tids|commas }}) AS place,
            count(*) OVER (PARTITION BY holds) AS total
        FROM (
            SELECT
                {{ sold.tids|commas }},
                CASE WHEN count(*) = (SELECT count(*) FROM wanted) THEN 1 ELSE 0 END AS holds
            FROM (
                SELECT DISTINCT {{ sold.tids|commas }}, wanted.item, wanted.is_left
                FROM {{ extended.rows }} AS line
                JOIN wanted ON wanted.item = {{ as_text(sql("line.item")) }}
                WHERE {{ sold.has_tid }}
                    {{ in_segment() }}
            ) AS met
            GROUP BY {{ sold.tids|commas }}
            HAVING sum(is_left) = (SELECT antecedent_size FROM rule)
        ) AS basket
    ) AS numbered
    WHERE place <= {{ count }}
),
named AS (
    SELECT
        chosen.holds,
        chosen.place,
        coalesce(min(known.label), {% if labelled %}min(nullif(trim(line.label), '')), {% endif %}min({{ as_text(sql("line.item")) }})) AS label,
        coalesce(max(wanted.is_left), -1) AS lead_order
    FROM chosen
    JOIN {{ sold.rows }} AS line ON TRUE
        {% for tid in sold.tids %}
        AND line.{{ tid }} = chosen.{{ tid }}
        {% endfor %}
    LEFT JOIN (
        SELECT item, label FROM {{ items }} WHERE segment_id IN (SELECT segment_id FROM rule)
    ) AS known ON {{ as_text(sql("known.item")) }} = {{ as_text(sql("line.item")) }}
    LEFT JOIN wanted ON wanted.item = {{ as_text(sql("line.item")) }}
    WHERE line.item IS NOT NULL
        {{ in_segment() }}
    GROUP BY chosen.holds, chosen.place, line.item
)
SELECT shown.label, shown.size, chosen.total, chosen.holds
    {% for tid in sold.tids %}
    , chosen.{{ tid }}
    {% endfor %}
FROM (
    SELECT
        *,
        count(*) OVER (PARTITION BY holds, place) AS size,
        row_number() OVER (PARTITION BY holds, place ORDER BY lead_order DESC, label ASC) AS turn
    FROM named
) AS shown
JOIN chosen ON chosen.holds = shown.holds AND chosen.place = shown.place
WHERE turn <= {{ most_items }}
ORDER BY chosen.holds DESC, chosen.place ASC, turn ASC
{% endblock %}
