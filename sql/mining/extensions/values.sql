{# Account 0 is the whole basket. A frequent item's code is the account of all the lines that it
   stands for, and the negative of a code takes the lines of that very item away again. #}
{% block baskets %}
-- A number for each basket, and its worth. The baskets of a segment stand together.
SELECT *, CAST(row_number() OVER (ORDER BY {{ lines.key }}) - 1 AS INTEGER) AS tag
FROM (
    SELECT {{ lines.key }}, coalesce(sum(line_value), 0) AS amount
    FROM {{ lines.rows }} AS line
    WHERE {{ lines.has_tid }}
    GROUP BY {{ lines.key }}
) AS basket
{% endblock %}

{% block sold_as %}
-- The items whose lines each frequent item stands for: itself, and its descendants.
WITH stands_for AS (
    SELECT item_id, code AS account, segment_id, segment, item, code FROM {{ items }} AS item
    UNION
    SELECT
        ancestor.item_id, ancestor.code, ancestor.segment_id, ancestor.segment,
        descendant.item, descendant.code
    FROM {{ items }} AS ancestor
    JOIN {{ lineage }} AS lineage ON lineage.ancestor = ancestor.item
    JOIN {{ codes }} AS descendant
        ON descendant.item = lineage.item AND descendant.segment_id = ancestor.segment_id
    WHERE descendant.code IS NOT NULL
)
-- An item is shared if it has two ancestors that may stand in one itemset.
SELECT *, code IN (
    SELECT one.code
    FROM stands_for AS one
    JOIN stands_for AS other ON other.code = one.code AND one.account < other.account
    WHERE NOT EXISTS (
        SELECT 1 FROM stands_for AS related
        WHERE least(related.account, related.code) = one.account
            AND greatest(related.account, related.code) = other.account
    )
) AS is_shared
FROM stands_for
{% endblock %}

{% block amounts %}
-- What each account comes to in each basket.
{% set amount = sql("coalesce(sum(line.line_value), 0)") %}
SELECT
    segment_id, tag, account,
    {% if sold_as %}CASE WHEN account < 0 THEN -{{ amount }} ELSE {{ amount }} END{% else %}{{ amount }}{% endif %} AS amount
FROM (SELECT {{ lines.segment }} AS segment, {{ lines.tids | commas }}, item, line_value FROM {{ lines.rows }} AS line) AS line
JOIN {{ totals }} AS basket
    ON {% for tid in lines.tids %}basket.{{ tid }} = line.{{ tid }}{% if not loop.last %} AND {% endif %}{% endfor %}

{% if lines.segmented %}
    AND basket.segment IS NOT DISTINCT FROM line.segment
{% endif %}
JOIN (
{% if sold_as %}
    SELECT segment_id, segment, item, account FROM {{ sold_as }} AS sold_as
    UNION ALL
    SELECT DISTINCT segment_id, segment, item, -code FROM {{ sold_as }} AS sold_as WHERE is_shared
{% else %}
    SELECT segment_id, segment, item, code AS account FROM {{ items }} AS item
{% endif %}
) AS coded ON {{ lines.same_item }}
GROUP BY segment_id, tag, account
UNION ALL
SELECT NULL, tag, 0, amount FROM {{ totals }} AS basket
{% endblock %}

{% block members %}
(SELECT segment_id, tag, account AS code FROM {{ amounts }} AS amounts WHERE account > 0)
{% endblock %}

{% block by_generator %}
(SELECT generator_id AS itemset_id, item_ids FROM {{ closed }} AS closed)
{% endblock %}

{% block terms %}
(
    SELECT id, stand_in, account
    FROM (
        SELECT itemset_id AS id, 0 AS account FROM {{ itemsets }} AS itemset
        UNION ALL
        SELECT id, code
        FROM {{ use("mining/level#members") }} AS member
        JOIN {{ items }} AS item USING (item_id)
{% if sold_as %}
        UNION ALL
        -- A line that several of its items stand for counts once.
        SELECT id, -code
        FROM (
            SELECT id, code, row_number() OVER (PARTITION BY id, code ORDER BY item_id ASC) AS turn
            FROM {{ use("mining/level#members") }} AS member
            JOIN {{ sold_as }} AS sold_as USING (item_id)
            WHERE is_shared
        ) AS shared
        WHERE turn > 1
{% endif %}
    ) AS term
    JOIN {{ stand_ins }} AS generator USING (id)
)
{% endblock %}

{% block wanted %}
-- The accounts to sum over the baskets of each generator.
SELECT DISTINCT stand_in AS id, account
FROM (
{% for one in terms %}
SELECT stand_in, account FROM {{ one }} AS term
{% if not loop.last %}
UNION ALL
{% endif %}
{% endfor %}
) AS term
{% endblock %}

{% block sums %}
-- Look up each wanted account in each basket of its generator.
SELECT wanted.id, wanted.account, sum(amount) AS amount
FROM {{ found }} AS found
JOIN {{ wanted }} AS wanted ON wanted.id = found.id
JOIN (
    SELECT CAST(account AS BIGINT) * {{ 2 ** 31 }} + tag AS slot, amount
    FROM {{ amounts }} AS amounts
{% if piece %}
    WHERE {{ piece.holds(sql("tag")) }}
{% endif %}
) AS amounts ON slot = CAST(wanted.account AS BIGINT) * {{ 2 ** 31 }} + found.tag
GROUP BY wanted.id, wanted.account
{% endblock %}

{% block values %}
-- What each itemset is worth: its own lines in the baskets that hold it all, and the whole of
-- those baskets.
SELECT
    term.id,
    coalesce(sum(CASE WHEN term.account <> 0 THEN amount END), 0) AS item_value,
    coalesce(sum(CASE WHEN term.account = 0 THEN amount END), 0) AS basket_value
FROM {{ terms }} AS term
LEFT JOIN {{ sums }} AS sums ON sums.id = term.stand_in AND sums.account = term.account
GROUP BY term.id
{% endblock %}
