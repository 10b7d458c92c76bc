{% block frequent_codes %}
    {{ use("mining/counting/lists#shared_out") }}
    SELECT segment_id, list_filter(codes, lambda code: get_bit(frequent, code)) AS codes
    FROM basket
    CROSS JOIN (SELECT bitstring_agg(code, 0, {{ last_code }}) AS frequent FROM {{ level }}) AS mask
    OFFSET 0
{% endblock %}

{# One thread reads all of a small table, but what is materialized is shared among them. #}
{% block shared_out %}
WITH basket AS {% if is_small %}MATERIALIZED {% endif %}(SELECT * FROM {{ baskets }} AS basket)
{% endblock %}

{# The planner takes an unnest for one row. So it builds its hash table from these rows, and never
   from the tails, which are far more than it expects. #}
{% block looked_up %}
(SELECT unnest(every_row, max_depth := 2) FROM (SELECT list(one_row) AS every_row FROM {{ rows }} AS one_row))
{% endblock %}

{# Codes share the bits of a short mask. One that passes by mistake is in no candidate. #}
{% block partners %}
bitstring_agg(child.code & {{ mask_bits - 1 }}, 0, {{ mask_bits - 1 }})
{% endblock %}

{% block partners_only %}
list_filter({{ tails.later }}, lambda code: {% if tails.whole %}code > code1 AND {% endif %}get_bit(partners, code & {{ mask_bits - 1 }}))
{% endblock %}

{% block long_enough %}
    -- The OFFSET keeps the planner from filtering each list a second time.
    OFFSET 0
) AS projected
WHERE len(kept) >= 2
GROUP BY owner, kept
{% endblock %}
