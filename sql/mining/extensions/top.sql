{# Leverage times N squared, which is a whole number. #}
{% block excess %}
CAST(support_count AS HUGEINT) * baskets - CAST(antecedent_support_count AS HUGEINT) * consequent_support_count
{% endblock %}

{% block start %}
SELECT *, CAST(NULL AS HUGEINT) AS least_excess, min_count AS needed, TRUE AS is_open, FALSE AS is_certain
FROM {{ segments }} AS segments
{% endblock %}

{% block segments %}
SELECT segment_id, segment, baskets, items, min_count FROM {{ state }} AS state
{% if only_open %}
WHERE is_open
{% endif %}
{% endblock %}

{% block needed %}
-- The highest thresholds that the best rules meet.
SELECT segment_id, segment, baskets, items, needed AS min_count FROM {{ state }} AS state
{% endblock %}

{% block cutoffs %}
-- Each segment's K-th highest leverage.
SELECT segment_id, max(least_excess) AS least_excess
FROM (
    SELECT segment_id, min(excess) AS least_excess
    FROM (
        SELECT segment_id, excess, row_number() OVER (PARTITION BY segment_id ORDER BY excess DESC) AS place
        FROM (SELECT segment_id, {{ use("mining/extensions/top#excess") }} AS excess FROM {{ rules }} AS rule) AS scored
    ) AS ranked
    WHERE place <= {{ top }}
    GROUP BY segment_id
    HAVING count(*) = {{ top }}
{% if known %}
    UNION ALL
    SELECT segment_id, least_excess FROM {{ known }} AS known
{% endif %}
) AS found
GROUP BY segment_id
{% endblock %}

{% block ceilings %}
-- A consequent is in at least its itemset's baskets, so a rule reaches the K-th leverage only if
-- its antecedent stays under a ceiling. The same holds the other way round. And each subset that
-- lacks one item includes a whole side, so none of those may pass the ceiling.
{% set whole %}
(
    SELECT * FROM (
        SELECT
            itemset.*,
            CAST(coalesce(
                (CAST(support_count AS HUGEINT) * segments.baskets - least_excess) // support_count,
                segments.baskets
            ) AS BIGINT) AS ceiling_count
        FROM {{ level }} AS itemset
        JOIN {{ segments }} AS segments ON segments.segment_id = itemset.segment_id
        LEFT JOIN {{ cutoffs }} AS cutoffs ON cutoffs.segment_id = itemset.segment_id
{% if earlier %}
        WHERE itemset_id IN (SELECT itemset_id FROM {{ earlier }} AS earlier)
{% endif %}
    ) AS bounded
    WHERE support_count <= ceiling_count
)
{%- endset %}
SELECT itemset_id, ceiling_count
FROM {{ use("mining/subsets#links", whole=whole) }} AS link
GROUP BY itemset_id, ceiling_count
HAVING max(subset_count) <= ceiling_count
{% endblock %}

{% block best %}
SELECT rule.* FROM {{ rules }} AS rule
LEFT JOIN {{ cutoffs }} AS cutoffs ON cutoffs.segment_id = rule.segment_id
WHERE least_excess IS NULL OR {{ use("mining/extensions/top#excess") }} >= least_excess
{% endblock %}

{% block lowered %}
-- A rule of support s has a leverage of at most s(1 - s), so the K-th leverage tells the fewest
-- baskets that a rule among the best can be in. Go down to that count, but by steps while it is
-- far, since it rises on the way.
WITH found AS (
    SELECT
        segment_id, min(support_count) AS needed,
        CASE WHEN count(*) >= {{ top }} THEN min({{ use("mining/extensions/top#excess") }}) END AS least_excess
    FROM {{ best }} AS rule
    GROUP BY segment_id
),
bounded AS (
    SELECT
        segments.*, least_excess, coalesce(needed, min_count) AS needed,
        -- The root is taken a hair too low, so that no rounding can raise it.
        greatest(1, coalesce(CAST(ceil(
            (2e0 - 1e-12) * CAST(least_excess AS DOUBLE)
            / (baskets + sqrt(CAST(CAST(baskets AS HUGEINT) * baskets - 4 * least_excess AS DOUBLE)))
        ) AS BIGINT), 1)) AS fewest
    FROM {{ segments }} AS segments
    LEFT JOIN found USING (segment_id)
)
SELECT
    segment_id, segment, baskets, items,
    CAST(least(min_count, greatest({{ floor }}, CASE
        WHEN fewest * 100 >= min_count * {{ last_percent }} THEN fewest
        ELSE min_count * {{ kept_percent }} // 100
    END)) AS BIGINT) AS min_count,
    least_excess, needed, min_count > greatest({{ floor }}, fewest) AS is_open, min_count <= fewest AS is_certain
FROM bounded
UNION ALL
SELECT * FROM {{ state }} AS state WHERE segment_id NOT IN (SELECT segment_id FROM {{ segments }} AS segments)
{% endblock %}

{% block open %}
SELECT count(*) FROM {{ state }} AS state WHERE is_open
{% endblock %}

{% block any_cutoff %}
SELECT count(least_excess) FROM {{ cutoffs }} AS cutoffs
{% endblock %}

{% block may_rise %}
SELECT count(*) FROM {{ state }} AS state WHERE needed > min_count
{% endblock %}

{% block reached %}
-- The highest threshold under which a better rule could lie.
SELECT max(segments.min_count)
FROM {{ state }} AS state
JOIN {{ segments }} AS segments USING (segment_id)
WHERE NOT is_certain
{% endblock %}
