{# The rules that a page holds. Stored counts pick a shortlist, and only that is tested and measured.
   Each block reads the one before it by its name. #}
{% block shortlist %}
{% set wanted = sql("wanted") if where else rules %}
WITH
{% if where %}
wanted AS {{ use("export/report/tallies#wanted") }},
{% endif %}
-- Itemsets are far fewer than rules, so it is they that are ranked.
scored AS (
    SELECT
        itemset_id, segment_id, size, item_ids, found,
        {% if valued %}item_value{% else %}extra_baskets{% endif %} AS score
    FROM {{ itemsets }} AS itemset
    JOIN (
        SELECT itemset_id, count(*) AS found, max({{ formula("leverage") }} * baskets) AS extra_baskets
        FROM {{ wanted }} AS rule
        GROUP BY itemset_id
    ) AS tally USING (itemset_id)
),
-- A segment has two queues, its strongest and its shortest, since long rules are seldom significant.
-- `ahead` counts the rules in front of an itemset's, in the queue where there are fewer.
queued AS (
    SELECT
        itemset_id,
        least(
            sum(found) OVER (PARTITION BY segment_id ORDER BY score DESC, itemset_id ASC),
            sum(found) OVER (PARTITION BY segment_id ORDER BY size ASC, score DESC, itemset_id ASC)
        ) - found AS ahead
    FROM scored
),
-- Each item has a queue too, so that rare items are not crowded out.
brought AS (
    SELECT itemset_id, min(place) AS place
    FROM (
        SELECT
            itemset_id,
            row_number() OVER (PARTITION BY item ORDER BY size ASC, score DESC, itemset_id ASC) AS place
        FROM (SELECT itemset_id, size, score, unnest(item_ids) AS item_id FROM scored) AS member
        JOIN {{ items }} AS known USING (item_id)
    ) AS placed
    WHERE place <= {{ own_rules }}
    GROUP BY itemset_id
)
(
    SELECT rule.* FROM {{ wanted }} AS rule JOIN queued ON queued.itemset_id = rule.itemset_id
    WHERE ahead < {{ shortlisted }}
    ORDER BY ahead ASC, rule_id ASC
    LIMIT {{ shortlisted }}
)
UNION
(
    SELECT rule.* FROM {{ wanted }} AS rule JOIN brought ON brought.itemset_id = rule.itemset_id
    ORDER BY place ASC, rule_id ASC
    LIMIT {{ shortlisted }}
)
{% endblock %}

{% block judged %}
-- The views' own measures and test, as if the shortlist were all of the run's rules.
WITH shortlist AS (
{{ shortlist }}
)
SELECT
    measured.*, p_value, rule.segment_id, antecedent_id, consequent_id,
    CASE WHEN p_value IS NOT NULL THEN 1 WHEN NOT redundant THEN 2 ELSE 3 END AS tier,
    {% if valued %}item_value{% else %}leverage * rule.baskets{% endif %} AS score
FROM (
    SELECT {{ shown }} FROM (
{% if format_version == 1 %}
        SELECT * FROM {{ rule_measures }}
{% else %}
{{ use("store/views#rule_measures", rules=sql("shortlist")) }}
{% endif %}
    ) AS rule_measures
) AS measured
JOIN shortlist AS rule ON rule.rule_id = measured.rule_id
LEFT JOIN (
    SELECT rule_id, p_value FROM (
{{ use("store/views#significant_rules", rules=sql("shortlist")) }}
    ) AS significant_rules
) AS significant ON significant.rule_id = measured.rule_id
{% endblock %}

{% block chosen %}
WITH judged AS (
{{ judged }}
),
-- Significant rules come first, then those that are not redundant. Segments take turns in each tier.
{% set best = sql("score DESC, confidence DESC, rule_id ASC") %}
ranked AS (
    SELECT *, row_number() OVER (ORDER BY tier ASC, turn ASC, {{ best }}) AS standing
    FROM (
        SELECT *, row_number() OVER (PARTITION BY tier, segment_id ORDER BY {{ best }}) AS turn
        FROM judged
    ) AS turns
),
-- Up to half of the page is kept for the best few rules of each item and of each segment.
reserved AS (
    SELECT rule_id
    FROM (
        SELECT rule_id, standing, row_number() OVER (PARTITION BY item ORDER BY standing ASC) AS place
        FROM (
            SELECT rule_id, standing, unnest(item_ids) AS item_id
            FROM ranked JOIN {{ itemsets }} AS itemset USING (itemset_id)
        ) AS member
        JOIN {{ items }} AS known USING (item_id)
        UNION ALL
        SELECT rule_id, standing, row_number() OVER (PARTITION BY segment_id ORDER BY standing ASC)
        FROM ranked
    ) AS placed
    WHERE place <= {{ own_rules }}
    GROUP BY rule_id, standing
    ORDER BY min(place) ASC, standing ASC
    LIMIT {{ limit // 2 }}
),
chosen AS (
    -- The first rule carries the total. DuckDB 1.x can crash on an aggregate OVER ().
    SELECT ranked.*, count(p_value) OVER (ORDER BY standing DESC ROWS UNBOUNDED PRECEDING) AS significant_found
    FROM ranked LEFT JOIN reserved ON reserved.rule_id = ranked.rule_id
    ORDER BY reserved.rule_id IS NULL ASC, standing ASC
    LIMIT {{ limit }}
)
SELECT
    significant_found, left_side.item_ids AS left_ids, right_side.item_ids AS right_ids, segment_id,
    {{ shown }}, p_value
FROM chosen
JOIN (SELECT itemset_id AS side_id, item_ids FROM {{ itemsets }}) AS left_side
    ON left_side.side_id = antecedent_id
JOIN (SELECT itemset_id AS side_id, item_ids FROM {{ itemsets }}) AS right_side
    ON right_side.side_id = consequent_id
ORDER BY standing ASC
{% endblock %}
