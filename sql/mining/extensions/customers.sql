{% block shoppers %}
-- Each basket with a number for its customer, its tag. A basket without a customer stands alone.
WITH known AS (
    SELECT customer, row_number() OVER (ORDER BY customer ASC) AS tag
    FROM (SELECT DISTINCT customer FROM {{ packed }} AS basket WHERE customer IS NOT NULL) AS named
)
SELECT segment_id, CAST(tag AS BIGINT) AS tag, codes FROM {{ packed }} AS basket JOIN known USING (customer)
UNION ALL
SELECT segment_id, (SELECT count(*) FROM known) + 1 + row_number() OVER (), codes
FROM {{ packed }} AS basket
WHERE customer IS NULL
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
{% set found %}(SELECT segment_id AS id, tag FROM {{ shoppers }} AS basket){% endset %}
(
{{ use("mining/extensions/customers#tally", found=found) }}
)
{% endblock %}
