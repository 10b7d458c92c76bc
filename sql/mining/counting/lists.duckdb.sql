{# unnest([x]) is x, but keeps the planner from working x out again wherever it is used. #}
{% block frequent_codes %}
    SELECT segment_id, unnest([list_filter(codes, lambda code: get_bit(frequent, code) = 1)]) AS codes
    FROM {{ baskets }} AS basket
    CROSS JOIN (SELECT bitstring_agg(code, 0, {{ last_code }}) AS frequent FROM {{ level }}) AS mask
{% endblock %}

{# One thread reads all of a small table, but what is materialized is shared among them. #}
{% block shared_out %}
WITH basket AS {% if is_small %}MATERIALIZED {% endif %}(SELECT * FROM {{ baskets }} AS basket)
{% endblock %}

{# A pair's place in a triangle of all pairs is `base - code2`. #}
{% block based %}
(
    SELECT *, unnest([rest * (rest - 1) // 2 + {{ last_code }}]) AS base
    FROM (SELECT *, CAST({{ last_code }} - code1 AS {{ key_type }}) AS rest FROM {{ tails }} AS tail) AS tail
)
{% endblock %}

{% block slots %}
-- Count in an array of {{ slots }} slots. The % shows the planner its bounds.
SELECT CAST(base - code2 AS U{{ key_type }}) % {{ slots }} AS slot, {{ use("mining/counting/lists#total") }} AS total
FROM (
    SELECT weight, code1, base, unnest(later) AS code2 FROM {{ use("mining/counting/lists#based") }} AS tail
) AS pairs
{% if not sliced %}
WHERE code1 < code2
{% endif %}
GROUP BY slot
HAVING total >= {{ least }}
{% endblock %}

{% block all_pairs %}
{% if weighted %}
{{ use("mining/counting/lists#in_hash_table") }}
{% else %}
-- Nearly every pair is distinct, and then sorting beats hashing. In order, a pair that is
-- frequent stands beside itself {{ least - 1 }} rows earlier.
{% set counted %}(
SELECT slot, count(*) + {{ least - 1 }} AS total
FROM (
    SELECT slot, lag(slot, {{ least - 1 }}) OVER (ORDER BY slot ASC) AS earlier
    FROM (
        SELECT CAST(base - code2 AS U{{ key_type }}) AS slot
        FROM (
            SELECT code1, base, unnest(later) AS code2 FROM {{ use("mining/counting/lists#based") }} AS tail
{% if piece %}
            WHERE {{ piece.holds(sql("code1")) }}
{% endif %}
        ) AS pairs
{% if not sliced %}
        WHERE code1 < code2
{% endif %}
    ) AS placed
) AS sorted
WHERE slot = earlier
GROUP BY slot
){% endset %}
{{ use("mining/counting/lists#from_slots", counted=counted) }}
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
        unnest([list_filter(later, lambda code: {% if not sliced %}code > code1 AND {% endif %}get_bit(frequent, CAST(CAST(abs(base - code) AS U{{ key_type }}) % {{ slots }} AS INTEGER)) = 1)]) AS later
    FROM {{ use("mining/counting/lists#based") }} AS tail
    CROSS JOIN (SELECT bitstring_agg(CAST(slot AS INTEGER), 0, {{ slots }}) AS frequent FROM {{ counted }}) AS mask
) AS screened
WHERE len(later) > 0
{% endblock %}

{# Codes share the bits of a short mask. One that passes by mistake is in no candidate. #}
{% block partners %}
bitstring_agg(child.code & {{ mask_bits - 1 }}, 0, {{ mask_bits - 1 }})
{% endblock %}

{% block partners_only %}
unnest([list_filter(later, lambda code: {% if not sliced %}code > code1 AND {% endif %}get_bit(partners, code & {{ mask_bits - 1 }}) = 1)])
{% endblock %}

{% block long_enough %}
) AS projected
WHERE len(codes) >= 2
GROUP BY owner, codes
{% endblock %}
