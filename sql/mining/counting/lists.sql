{# Baskets as sorted lists of codes. Each row belongs to its owner, an itemset that all the
   baskets behind it hold, and its weight is their number. #}
{% block trim %}
-- Leave out the infrequent items{% if merges %}, and merge the baskets that are then the same{% endif %}.
SELECT -segment_id AS owner, codes, {{ sql("count(*)" if merges else "1") }} AS weight
FROM (
{{ use("mining/counting/lists#frequent_codes") }}
) AS trimmed
WHERE len(codes) >= 2
{% if piece %}
    AND {{ piece.holds(sql("hash(codes)")) }}
{% endif %}
{% if merges %}
GROUP BY segment_id, codes
{% endif %}
{% endblock %}

{% block repeats %}
{% set sample %}(
        SELECT * FROM {{ baskets }} AS basket
        WHERE len(codes) >= 3 AND (codes[len(codes)] + codes[len(codes) - 1] + codes[len(codes) - 2]) % {{ one_in }} = 0
    ){% endset %}
-- The pairs in a sample of the lists, before and after merging. It goes by their commonest items,
-- so that lists which are the same are taken together.
SELECT sum(weight * pairs), sum(pairs)
FROM (
    SELECT count(*) AS weight, CAST(len(codes) AS BIGINT) * (len(codes) - 1) // 2 AS pairs
    FROM (
{{ use("mining/counting/lists#frequent_codes", baskets=sample, is_small=false) }}
    ) AS trimmed
    GROUP BY codes
) AS merged
{% endblock %}

{% block untrimmed %}
(SELECT -segment_id AS owner, codes, 1 AS weight FROM {{ baskets }} AS basket WHERE len(codes) >= 2)
{% endblock %}

{% block frequent_codes %}
    -- A list with a flag for each code spares a join, and the regrouping that would follow it.
    SELECT segment_id, list_filter(codes, lambda code: frequent[code]) AS codes
    FROM {{ baskets }} AS basket
    CROSS JOIN (
        SELECT list(id IS NOT NULL ORDER BY code ASC) AS frequent
        FROM (SELECT unnest(range(1, max(code) + 1)) AS code FROM {{ level }} AS item) AS every_code
        LEFT JOIN {{ level }} AS item USING (code)
    ) AS mask
{% endblock %}

{% block item_statistics %}
-- The frequent items: the range of their codes, their lowest threshold, how many, and their lines.
SELECT
    min(first_code), max(last_code), max(last_code - first_code) + 1, min(min_count), max(items),
    sum(line_count)
FROM (
    SELECT
        min(code) AS first_code, max(code) AS last_code, count(*) AS items, min_count,
        sum(support_count) AS line_count
    FROM {{ level }} AS item
    GROUP BY segment_id, min_count
) AS segments
{% endblock %}

{% block sizes %}
SELECT len(codes), count(*), sum(weight) FROM {{ baskets }} AS basket GROUP BY len(codes)
{% endblock %}

{% block typical_owner %}
-- How many rows the owner of a typical row has, and the greatest weight.
SELECT sum(CAST(owned AS DOUBLE) * owned) / sum(owned), max(heaviest)
FROM (
    SELECT count(*) AS owned, max(weight) AS heaviest FROM {{ baskets }} AS basket GROUP BY owner
) AS owners
{% endblock %}

{% block share %}
(SELECT * FROM {{ baskets }} AS basket WHERE {{ piece.holds(sql("owner")) }})
{% endblock %}

{% block tails %}
(
    -- Each item of each list, if {{ followers }} or more follow it.
    {{ use("mining/counting/lists#shared_out") }}
    SELECT *, codes[i] AS code1
    FROM (SELECT *, unnest(range(1, len(codes){% if followers > 1 %} - {{ followers - 1 }}{% endif %})) AS i FROM basket) AS places
)
{% endblock %}

{% block shared_out %}
WITH basket AS (SELECT * FROM {{ baskets }} AS basket)
{% endblock %}

{# Sums of doubles are exact at these sizes, and much faster than sums of wide integers. #}
{% block total %}
{{ sql("sum(CAST(weight AS DOUBLE))" if weighted else "count(*)") }}
{% endblock %}

{% block pairs %}
-- Count each pair of items where it occurs.
SELECT {% if depth %}owner, {% endif %}code1, code2, CAST({{ use("mining/counting/lists#total") }} AS BIGINT) AS support_count
FROM (
    SELECT owner, weight, code1, unnest(later) AS code2
    FROM (
        SELECT owner, weight, code1, {{ tails.later }} AS later FROM {{ tails.rows }} AS tail
{% if piece %}
        WHERE {{ piece.holds(sql("code1")) }}
{% endif %}
        {{ use("mining/counting/lists#in_order") }}
    ) AS tail
) AS pairs
{% if tails.whole %}
WHERE code1 < code2
{% endif %}
GROUP BY {% if depth %}owner, {% endif %}code1, code2
HAVING {{ use("mining/counting/lists#total") }} >= {{ least }}
{% endblock %}

{% block in_order %}{% endblock %}

{% block project %}
-- Project each list on each of its items: keep that item's frequent partners, and merge what is
-- then the same. The new owner is the old one with that item.
{% set families %}(
        SELECT prefix.id, prefix.prefix_id, prefix.code, {{ use("mining/counting/lists#partners") }} AS partners
        FROM {{ previous }} AS prefix
        JOIN {{ level }} AS child ON child.prefix_id = prefix.id
{% if piece %}
        WHERE {{ piece.holds(sql("prefix.id")) }}
{% endif %}
        GROUP BY prefix.id, prefix.prefix_id, prefix.code
        HAVING count(*) >= 2
    ){% endset %}
SELECT owner, kept AS codes, CAST(sum(weight) AS BIGINT) AS weight
FROM (
{% if giants %}
    {{ use("mining/counting/pairs#projected_giants") | indent }}
    UNION ALL
{% endif %}
    SELECT prefix.id AS owner, weight, {{ use("mining/counting/lists#partners_only") }} AS kept
    FROM {{ tails.rows }} AS tail
    JOIN {{ use("mining/counting/lists#looked_up", rows=families) }} AS prefix
        ON prefix.code = tail.code1{% if depth %} AND prefix.prefix_id = tail.owner{% endif %}

{{ use("mining/counting/lists#long_enough") }}
{% endblock %}

{% block looked_up %}
{{ rows }}
{% endblock %}

{% block partners %}
list(child.code)
{% endblock %}

{% block partners_only %}
list_filter({{ tails.later }}, lambda code: list_contains(partners, code))
{% endblock %}

{% block long_enough %}
    -- The OFFSET and the max keep the planner from filtering each list a second time.
    OFFSET 0
) AS projected
GROUP BY owner, kept
HAVING max(len(kept)) >= 2
{% endblock %}
