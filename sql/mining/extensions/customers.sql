{% block shoppers %}
-- A number for each basket's customer. A basket without one stands alone.
SELECT
    {{ lines.key }}, differs,
    dense_rank() OVER (
        ORDER BY customer ASC{% for tid in lines.tids %}, CASE WHEN customer IS NULL THEN {{ tid }} END ASC{% endfor %}

    ) AS tag
FROM (
    SELECT {{ lines.key }}, min(customer) AS customer, min(customer) <> max(customer) AS differs
    FROM {{ lines.rows }} AS line
    WHERE {{ lines.has_tid }}
    GROUP BY {{ lines.key }}
) AS basket
{% endblock %}

{% block tagged %}
(
    SELECT line.*, tag
    FROM {{ lines.rows }} AS line
    JOIN {{ shoppers }} AS shopper
        ON {% for tid in lines.tids %}shopper.{{ tid }} = line.{{ tid }}{% if not loop.last %} AND {% endif %}{% endfor %}

{% if segmented %}
        AND shopper.segment IS NOT DISTINCT FROM line.segment
{% endif %}
)
{% endblock %}

{% block tally %}
-- The customers of each id, and the sum of the squares of their numbers of baskets.
SELECT id, count(*) AS customers, sum(CAST(bought AS DOUBLE) * bought) AS customer_squares
FROM (SELECT id, count(*) AS bought FROM {{ found }} AS held GROUP BY id, tag) AS by_customer
GROUP BY id
{% endblock %}

{% block of_itemsets %}
(
    SELECT itemset.id, customers, customer_squares
    FROM {{ stand_ins }} AS itemset
    JOIN (
        SELECT id, CAST(sum(customers) AS BIGINT) AS customers, sum(customer_squares) AS customer_squares
        FROM {{ tallies }} AS tally
        GROUP BY id
    ) AS total ON total.id = itemset.stand_in
)
{% endblock %}

{% block of_segments %}
{% set found %}(
    SELECT segment_id AS id, tag
    FROM {{ shoppers }} AS shopper
    {% if segmented %}
    JOIN {{ segments }} AS segments ON segments.segment IS NOT DISTINCT FROM shopper.segment
    {% else %}
    CROSS JOIN {{ segments }} AS segments
    {% endif %}
){% endset %}
(
{{ use("mining/extensions/customers#tally", found=found) }}
)
{% endblock %}
