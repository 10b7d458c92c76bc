{# `least` is the negative logarithm of the p-value that a pair must be under. #}

{% block searched %}
SELECT sum(members * (members - 1) // 2)
FROM (SELECT count(*) AS members FROM {{ members }} AS member GROUP BY group_id) AS sized
{% endblock %}

{% block weighted %}
-- Among the N baskets of one size, a pair is expected in n(a) n(b) / N of them, less what one item's
-- place takes from the other: 1 of the places that are left to chance (Hájek, 1964). Those are the
-- size, less the part that staples fill. The product of two weights is that expected count.
SELECT code, size, bought * sqrt(CASE WHEN places > 1 THEN (1 - 1 / places) / baskets ELSE 0e0 END) AS weight
FROM (
    SELECT *, size - sum(power(bought / baskets, 2)) OVER (PARTITION BY size) AS places
    FROM (
        SELECT code, size, CAST(count(*) AS DOUBLE) AS bought FROM {{ bought }} AS line WHERE size > 1 GROUP BY code, size
    ) AS counted
    JOIN {{ sizes }} AS sizes USING (size)
) AS placed
{% endblock %}

{% block testable %}
-- No pair is expected more often than the product of its items' norms, which rules out most.
SELECT code, group_id, norm
FROM (
    SELECT *, max(norm) OVER (PARTITION BY group_id) AS greatest_norm
    FROM (SELECT code, sqrt(sum(weight * weight)) AS norm FROM {{ weighted }} AS weighted GROUP BY code) AS normed
    JOIN {{ members }} AS member USING (code)
) AS rivalled
WHERE norm * greatest_norm >= {{ least|literal }}
{% endblock %}

{% block expected %}
SELECT pair.code1, pair.code2, sum(a.weight * b.weight) AS expected
FROM (
    SELECT a.code AS code1, b.code AS code2
    FROM {{ testable }} AS a
    JOIN {{ testable }} AS b ON b.group_id = a.group_id AND a.code < b.code
    WHERE a.norm * b.norm >= {{ least|literal }}
) AS pair
JOIN {{ weighted }} AS a ON a.code = pair.code1
JOIN {{ weighted }} AS b ON b.code = pair.code2 AND b.size = a.size
GROUP BY pair.code1, pair.code2
HAVING sum(a.weight * b.weight) >= {{ least|literal }}
{% endblock %}

{% block tested %}
-- Each pair's count, which may be 0, and how many baskets weigh as one (Rao and Scott).
WITH line AS MATERIALIZED (
    SELECT basket, tag, code, group_id FROM {{ bought }} AS line JOIN {{ testable }} AS item USING (code)
),
met AS (
    SELECT a.code AS code1, b.code AS code2, count(*) AS baskets
    FROM line AS a
    JOIN line AS b ON b.basket = a.basket AND b.group_id = a.group_id AND a.code < b.code
    GROUP BY a.code, b.code
)
{% if has_customers %}
-- Of a basket that holds an item, the customer's other baskets that hold it; and those of any basket.
, loyalty AS (
    SELECT code, sum(n * n) / sum(n) - 1 AS repeats
    FROM (SELECT code, CAST(count(*) AS DOUBLE) AS n FROM line GROUP BY code, tag) AS by_customer
    GROUP BY code
),
visits AS (
    SELECT sum(n * n) / sum(n) - 1 AS repeats
    FROM (SELECT CAST(count(DISTINCT basket) AS DOUBLE) AS n FROM {{ bought }} AS line GROUP BY tag) AS by_customer
)
{% endif %}
SELECT
    code1, code2, coalesce(met.baskets, 0) AS baskets, expected,
{% if has_customers %}
    1 + least(a.repeats, b.repeats, a.repeats * b.repeats / greatest(visits.repeats, 1e-9)) AS as_one
{% else %}
    1e0 AS as_one
{% endif %}
FROM {{ expected }} AS pair
LEFT JOIN met USING (code1, code2)
{% if has_customers %}
JOIN loyalty AS a ON a.code = code1
JOIN loyalty AS b ON b.code = code2
CROSS JOIN visits
{% endif %}
WHERE coalesce(met.baskets, 0) < expected
{% endblock %}

{% block found %}
-- Poisson's lower tail is at most its last term over 1 - k / mean, and far out it is nearly that.
WITH passed AS (
    SELECT code1, code2, baskets, expected, exp(greatest(log_p, -700)) AS p_value
    FROM (
        SELECT *, k * ln(mean) - mean - lgamma(k + 1) - ln(1 - k / mean) AS log_p
        FROM (SELECT *, baskets / as_one AS k, expected / as_one AS mean FROM {{ tested }} AS pair) AS deflated
    ) AS tailed
    WHERE -log_p >= {{ least|literal }}
)
{% if has_customers %}
, buyer AS (
    SELECT DISTINCT code, tag FROM {{ bought }} AS line
    WHERE code IN (SELECT code1 FROM passed UNION SELECT code2 FROM passed)
)
SELECT passed.*, coalesce(shared.customers, 0) AS shared_customers
FROM passed
LEFT JOIN (
    SELECT code1, code2, count(*) AS customers
    FROM passed
    JOIN buyer AS a ON a.code = code1
    JOIN buyer AS b ON b.code = code2 AND b.tag = a.tag
    GROUP BY code1, code2
) AS shared ON shared.code1 = passed.code1 AND shared.code2 = passed.code2
{% else %}
SELECT * FROM passed
{% endif %}
{% endblock %}
