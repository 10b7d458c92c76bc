{# A pair's slot is `base - code2`. With `offsets`, each first item has one of those at random, and
   pairs share slots. Without, the slot is the pair's own place in a triangle of all pairs.
   unnest([x]) is x, but keeps the planner from working x out again for each pair. #}
{% block based %}
(
{% if offsets %}
    SELECT
        owner, weight, code1, {{ tails.later }} AS later,
        unnest([CAST(hash(code1) % {{ offsets }} + {{ last_code }} AS INTEGER)]) AS base
    FROM {{ tails.rows }} AS tail
{% else %}
    SELECT
        owner, weight, code1, {{ tails.later }} AS later,
        unnest([rest * (rest - 1) // 2 + {{ last_code }}]) AS base
    FROM (SELECT *, CAST({{ last_code }} - code1 AS {{ key_type }}) AS rest FROM {{ tails.rows }} AS tail) AS tail
{% endif %}
)
{% endblock %}

{% block each_pair %}
(
    SELECT weight, CAST(base - code2 AS U{{ key_type }}) AS slot
    FROM (
        SELECT weight, code1, base, unnest(later) AS code2
        FROM {{ use("mining/counting/pairs#based") }} AS tail
{% if piece|default(none) %}
        WHERE {{ piece.holds(sql("code1")) }}
{% endif %}
    ) AS pairs
{% if tails.whole %}
    WHERE code1 < code2
{% endif %}
)
{% endblock %}

{% block slots %}
-- Count in an array. The % shows the planner its bounds.
SELECT pair.slot % CAST({{ slots }} AS U{{ key_type }}) AS slot, {{ use("mining/counting/lists#total") }} AS total
FROM {{ use("mining/counting/pairs#each_pair") }} AS pair
GROUP BY ALL
HAVING total >= {{ least }}
{% endblock %}

{% block without_array %}
{% if weighted %}
{{ use("mining/counting/lists#pairs") }}
{% else %}
{% set counted %}(
    -- Nearly every pair is distinct, and then sorting beats hashing. In order, a pair that is
    -- frequent stands beside itself {{ least - 1 }} rows earlier.
    SELECT slot, count(*) + {{ least - 1 }} AS total
    FROM (
        SELECT slot, lag(slot, {{ least - 1 }}) OVER (ORDER BY slot ASC) AS earlier
        FROM {{ use("mining/counting/pairs#each_pair") }} AS pair
    ) AS sorted
    WHERE slot = earlier
    GROUP BY slot
){% endset %}
{{ use("mining/counting/pairs#from_slots", counted=counted) }}
{% endif %}
{% endblock %}

{% block from_slots %}
-- Each pair has a slot of its own, so its place in the triangle tells its codes.
SELECT
    CAST({{ last_code }} - rest AS INTEGER) AS code1,
    CAST({{ last_code }} - slot + rest * (rest - 1) // 2 AS INTEGER) AS code2,
    CAST(total AS BIGINT) AS support_count
FROM (
    SELECT CAST(slot AS BIGINT) AS slot, total, CAST(floor((1 + sqrt(1 + 8e0 * slot)) / 2) AS BIGINT) AS rest
    FROM {{ counted }}
) AS placed
{% endblock %}

{% block screened %}
-- Park, Chen and Yu: pairs share slots, and one whose slot is not frequent cannot be. What is
-- left of the lists is short, and serves both the exact count and the next pass.
SELECT *
FROM (
    SELECT
        owner, weight, code1,
        unnest([list_filter(later, lambda code: {% if tails.whole %}code > code1 AND {% endif %}get_bit(frequent, base - code) = 1)]) AS later
    FROM {{ use("mining/counting/pairs#based") }} AS tail
    CROSS JOIN (SELECT bitstring_agg(CAST(slot AS INTEGER), 0, CAST({{ slots }} AS INTEGER)) AS frequent FROM {{ counted }}) AS mask
) AS screened
WHERE len(later) > 0
{% endblock %}

{% block offsets_needed %}
-- Enough for a slot to hold a third of the threshold, on average, if there is room.
SELECT CAST(greatest(1, least(
    3 * sum(weight * len(codes) * (len(codes) - 1) // 2) // {{ least }},
    least({{ room }}, ({{ use("engines/duckdb/catalog#array_slots") }})) - {{ codes }}
)) AS INTEGER)
FROM {{ baskets }}
{% endblock %}
