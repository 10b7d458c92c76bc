{% block holding_a_match %}
CROSS JOIN (
    SELECT bitstring_agg(code, 0, {{ baskets.codes.last_code }}) AS wanted FROM {{ items }} WHERE {{ test }}
) AS mask
WHERE len(list_filter(codes, lambda code: get_bit(wanted, code) = 1)) > 0
{% endblock %}

{% block segments_codes %}
-- Most items are rare in any one segment. They are numbered first, and need no order.
WITH named AS MATERIALIZED {{ use("mining/prepare/items#named") }},
segments AS (
    SELECT segment, CAST(row_number() OVER (ORDER BY segment ASC NULLS LAST) - 1 AS INTEGER) AS segment_id
    FROM (SELECT DISTINCT segment FROM named)
)
SELECT
    named.segment, segment_id, item, label,
    CASE WHEN item IS NOT NULL AND NOT {{ excluded }} THEN CAST(place AS INTEGER) END AS code,
    line_count, lines_without_tid
FROM (
    SELECT *, row_number() OVER () AS place FROM named WHERE line_count < {{ least }}
    UNION ALL
    SELECT
        *,
        (SELECT count(*) FROM named WHERE line_count < {{ least }})
            + row_number() OVER (ORDER BY segment ASC NULLS LAST, line_count ASC, {{ lines.item_order }})
    FROM named
    WHERE line_count >= {{ least }}
) AS named
JOIN segments ON segments.segment IS NOT DISTINCT FROM named.segment
{% endblock %}
