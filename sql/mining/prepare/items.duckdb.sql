{% block holding_a_match %}
CROSS JOIN (
    SELECT bitstring_agg(code, 0, {{ baskets.codes.last_code }}) AS wanted FROM {{ items }} WHERE {{ test }}
) AS mask
WHERE len(list_filter(codes, lambda code: get_bit(wanted, code) = 1)) > 0
{% endblock %}
