{# The planner would filter each list again wherever the result is used, unless that may raise an
   error. This one is never raised. #}
{% block filtered %}
CASE WHEN codes IS NULL THEN error('A list is missing.') ELSE list_filter({{ given }}, lambda code: {% if whole %}code > code1 AND {% endif %}get_bit(partners, {{ bit }})) END
{% endblock %}

{% block frequent_codes %}
    {{ use("mining/counting/lists#shared_out") }}
    SELECT segment_id, {{ use("mining/counting/lists#filtered", given=sql("codes"), whole=false, bit=sql("code")) }} AS codes
    FROM basket
    CROSS JOIN (SELECT bitstring_agg(code, 0, {{ last_code }}) AS partners FROM {{ level }}) AS frequent
{% endblock %}

{# One thread reads all of a small table, but what is materialized is shared among them, unless
   its order must be kept. The join changes no row, but after it there is no order to keep. #}
{% block shared_out %}
{% if is_small %}
WITH basket AS MATERIALIZED (
    SELECT basket.* FROM {{ baskets }} AS basket LEFT JOIN (SELECT 0 AS zero) ON len(codes) = zero
)
{% else %}
WITH basket AS (SELECT * FROM {{ baskets }} AS basket)
{% endif %}
{% endblock %}

{# The planner takes an unnest for one row. So it builds its hash table from these rows, and never
   from the tails, which are far more than it expects. #}
{% block looked_up %}
(SELECT unnest(every_row, max_depth := 2) FROM (SELECT list(one_row) AS every_row FROM {{ rows }} AS one_row))
{% endblock %}

{# Codes share the bits of a short mask. One that passes by mistake is in no candidate. #}
{% block partners %}
bitstring_agg(child.code & ({{ mask_bits }} - 1), 0, {{ mask_bits }} - 1)
{% endblock %}

{% block partners_only %}
{% set bit %}code & ({{ mask_bits }} - 1){% endset %}
{{ use("mining/counting/lists#filtered", given=tails.later, whole=tails.whole, bit=bit) }}
{% endblock %}

{% block mask_bits %}
-- The bits of a mask: a power of two, and few enough for all the masks to fit in memory.
SELECT CAST(pow(2, floor(log2(greatest(1, least(
    {{ usual }}, 8 * {{ use("engines/duckdb/catalog#memory") }} / {{ in_memory }} / greatest(1, count(*))
))))) AS INTEGER)
FROM {{ owners }}
{% endblock %}

{% block long_enough %}
) AS projected
WHERE len(kept) >= 2
GROUP BY owner, kept
{% endblock %}
