{# Each item has a window of slots for its pairs with later items. A pair's slot is
   `start + code2 % width`, so pairs share slots where a window is narrower than the later items. #}
{% block full_windows %}
(
    -- A slot for each pair. From the last item back, the windows make a triangle.
    SELECT code AS code1, CAST(width * (width - 1) // 2 AS {{ slot_type }}) AS start, CAST(width AS INTEGER) AS width
    FROM (SELECT code, CAST({{ last_code }} - code AS BIGINT) AS width FROM {{ singles }})
    WHERE width BETWEEN {{ widths[0] }} AND {{ widths[-1] }}
)
{% endblock %}

{% block narrow_windows %}
-- The items share out {{ slots }} slots, by the number of pairs that each can be expected to start.
WITH expected AS (
    SELECT
        id, code, min_count, max(code) OVER segment - code AS later_codes,
        support_count / min_count * (sum(support_count) OVER later - support_count)
            / sum(support_count) OVER segment AS pairs
    FROM {{ singles }}
    WINDOW segment AS (PARTITION BY segment_id), later AS (PARTITION BY segment_id ORDER BY code DESC)
)
SELECT id, code AS code1, min_count, CAST(sum(width) OVER (ORDER BY code ASC) - width AS INTEGER) AS start, width
FROM (
    SELECT
        id, code, min_count,
        CAST(least(later_codes, {{ widest }}, ceil({{ slots }} * pairs / (SELECT sum(pairs) FROM expected))) AS INTEGER) AS width
    FROM expected
    WHERE later_codes > 0
)
{% endblock %}

{% block each_pair %}
(
    SELECT weight, start + code2 % width AS slot
    FROM (
        SELECT weight, code1, start, width, unnest({{ tails.later }}) AS code2
        FROM {{ tails.rows }} AS tail
        JOIN {{ windows }} AS windows USING (code1)
{% if piece %}
        WHERE {{ piece.holds(sql("code1")) }}
{% endif %}
    ) AS pairs
{% if tails.whole %}
    WHERE code1 < code2
{% endif %}
)
{% endblock %}

{% block slots %}
{% set bounded %}(
            -- Each % changes nothing, but shows the planner the bounds of a slot.
            SELECT
                code1, CAST(CAST(start AS UINTEGER) % {{ starts }} AS INTEGER) AS start,
                CAST(CAST(width - 1 AS UINTEGER) % {{ widest }} AS INTEGER) + 1 AS width
            FROM {{ use("mining/counting/lists#looked_up", rows=windows) }}
        ){% endset %}
-- Count in an array.
SELECT CAST(slot AS BIGINT) AS slot, CAST({{ use("mining/counting/lists#total") }} AS BIGINT) AS total
FROM {{ use("mining/counting/pairs#each_pair", windows=bounded, piece=none) }} AS pair
GROUP BY pair.slot
HAVING total >= {{ least }}
{% endblock %}

{% block sorted %}
-- Nearly every pair is distinct, and then sorting beats hashing. In order, a pair that is
-- frequent stands beside itself {{ least - 1 }} rows earlier.
SELECT CAST(slot AS BIGINT) AS slot, count(*) + {{ least - 1 }} AS total
FROM (
    SELECT slot, lag(slot, {{ least - 1 }}) OVER (ORDER BY slot ASC) AS earlier
    FROM {{ use("mining/counting/pairs#each_pair", windows=use("mining/counting/lists#looked_up", rows=windows)) }} AS pair
) AS sorted
WHERE slot = earlier
GROUP BY sorted.slot
{% endblock %}

{% block from_slots %}
-- Each pair has a slot of its own, so its place in the triangle tells its codes.
SELECT
    CAST({{ last_code }} - width AS INTEGER) AS code1,
    CAST({{ last_code }} - ({{ last_code }} - slot + width * (width - 1) // 2) % width AS INTEGER) AS code2,
    total AS support_count
FROM (
    SELECT *, CAST(floor((1 + sqrt(1 + 8e0 * slot)) / 2) AS BIGINT) AS width
    FROM (
{{ counted }}
    ) AS counted
) AS placed
{% endblock %}

{% block screened %}
-- Park, Chen and Yu: pairs share slots, and one whose slot is not frequent cannot be. What is
-- left of the lists is short, and serves both the exact count and the next pass.
{% set masks %}(
        SELECT id, code1, width, bitstring_agg(CAST(slot - start AS INTEGER), 0, {{ widest }}) AS partners
        FROM {{ counted }} ASOF JOIN {{ windows }} ON slot >= start
        WHERE total >= min_count - {{ giants }}{% if piece %} AND {{ piece.holds(sql("code1")) }}{% endif +%}
        GROUP BY id, code1, width
    ){% endset %}
SELECT owner, code1, codes, {{ sql("CAST(sum(weight) AS BIGINT) AS " * merges) }}weight
FROM (
    SELECT
        prefix.id AS owner, code1, weight,
        {{ use("mining/counting/lists#filtered", given=tails.later, whole=tails.whole, bit=sql("code % width")) }} AS codes
    FROM {{ tails.rows }} AS tail
    JOIN {{ use("mining/counting/lists#looked_up", rows=masks) }} AS prefix USING (code1)
) AS screened
WHERE len(codes) > 0
{% if merges %}
GROUP BY owner, code1, codes
{% endif %}
{% endblock %}

{% block as_projected %}
(SELECT owner, codes, weight FROM {{ screened }} WHERE len(codes) >= 2)
{% endblock %}

{% block slots_needed %}
-- Enough for a slot to hold a third of the threshold, on average, if there is room.
SELECT CAST(greatest(1, least(
    3 * sum(weight * len(codes) * (len(codes) - 1) // 2) // {{ least }},
    least({{ room }}, ({{ use("engines/duckdb/catalog#array_slots") }})) - (SELECT count(*) FROM {{ singles }}) - 2 * {{ widest }}
)) AS INTEGER)
FROM {{ baskets }}
{% endblock %}

{% block longest %}
-- Longer lists are set aside as giants, as far as they are too few to make a pair frequent.
SELECT greatest({{ sliced }}, max(size))
FROM (
    SELECT len(codes) AS size, sum(sum(weight)) OVER (ORDER BY len(codes) DESC) AS at_least_so_long
    FROM {{ baskets }} WHERE len(codes) > {{ sliced }}
    GROUP BY len(codes)
)
WHERE at_least_so_long > least({{ least }} - 1, {{ most }})
{% endblock %}
