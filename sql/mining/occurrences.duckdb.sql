{# Codes share the bits of a short mask. One that passes by mistake meets no itemset in the join. #}
{% block partners %}
bitstring_agg(code & ({{ mask_bits }} - 1), 0, {{ mask_bits }} - 1)
{% endblock %}

{% block is_partner %}
get_bit(partners, one & ({{ mask_bits }} - 1)) = 1
{% endblock %}
