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

{# Codes share the bits of a short mask. One that passes by mistake is in no candidate. #}
{% block partners %}
bitstring_agg(child.code & {{ mask_bits - 1 }}, 0, {{ mask_bits - 1 }})
{% endblock %}

{% block partners_only %}
unnest([list_filter({{ tails.later }}, lambda code: {% if tails.whole %}code > code1 AND {% endif %}get_bit(partners, code & {{ mask_bits - 1 }}) = 1)])
{% endblock %}

{% block long_enough %}
) AS projected
WHERE len(kept) >= 2
GROUP BY owner, kept
{% endblock %}
