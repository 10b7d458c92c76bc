{% block regulars %}
-- The customers who have several baskets in a segment, each with a number, its tag.
SELECT *, CAST(row_number() OVER (ORDER BY segment_id ASC, customer ASC) AS BIGINT) AS tag
FROM (
    SELECT segment_id, customer, count(*) AS visits
    FROM {{ packed }} AS basket
    WHERE customer IS NOT NULL
    GROUP BY segment_id, customer
    HAVING count(*) > 1
) AS counted
{% endblock %}

{% block visits %}
SELECT segment_id, tag, codes FROM {{ packed }} AS basket JOIN {{ regulars }} AS regulars USING (segment_id, customer)
{% endblock %}

{# Each of `counts` is a column of `bought`, with the number of one customer's baskets. #}
{% block tally %}
-- For each id: the baskets that are not a customer's first, and the ordered pairs of one customer's.
SELECT
    id,
    CAST(sum({% for n in counts %}greatest({{ n }} - 1, 0){{ sql("" if loop.last else " + ") }}{% endfor %}) AS BIGINT) AS repeats,
    sum(CAST({% for n in counts %}{{ n }} * ({{ n }} - 1){{ sql("" if loop.last else " + ") }}{% endfor %} AS DOUBLE)) AS pairs
FROM (
    {{ bought | indent }}
) AS bought
GROUP BY id
{% endblock %}

{% block tally_occurrences %}
{% set bought %}SELECT id, count(*) AS n FROM {{ found }} AS held GROUP BY id, tag HAVING count(*) > 1{% endset %}
{{ use("mining/extensions/customers#tally", bought=bought, counts=[sql("n")]) }}
{% endblock %}

{# In a bitmap, a customer has a word or, if that is too little, whole blocks. #}
{% block seated %}
(
    SELECT
        *,
        CASE WHEN visits <= {{ WORD }} THEN {{ WORD }}
            ELSE ((visits - 1) // {{ WORD * width }} + 1) * {{ WORD * width }}
        END AS bits
    FROM {{ regulars }} AS regulars
)
{% endblock %}

{% block work %}
-- The blocks of all covers and of the largest level's, the frequent items' lines, the baskets,
-- and the blocks that each belong to one customer.
WITH seats AS (
    SELECT
        segment_id, CAST(sum(bits) AS BIGINT) // {{ WORD * width }} + 1 AS blocks,
        CAST(sum(CASE WHEN bits > {{ WORD }} THEN bits END) AS BIGINT) // {{ WORD * width }} AS own_blocks
    FROM {{ use("mining/extensions/customers#seated") }} AS seated
    GROUP BY segment_id
)
SELECT
    sum(blocks), max(blocks), (SELECT sum(support_count) FROM {{ items }} AS item),
    (SELECT sum(baskets) FROM {{ segments }} AS segments), (SELECT sum(own_blocks) FROM seats)
FROM (
    SELECT size, sum(least(support_count, blocks)) AS blocks
    FROM {{ use("mining/level#itemsets", generators_only=true) }} AS itemset
    JOIN seats USING (segment_id)
    GROUP BY size
) AS levels
{% endblock %}

{% block members %}
(
    -- Each frequent item of each visit. The customers who take whole blocks come first.
    SELECT code, place, part
    FROM (
        SELECT unnest(codes) AS code, place, part
        FROM (
            SELECT codes, start + row_number() OVER (PARTITION BY tag) - 1 AS place, start // {{ WORD * width }} AS part
            FROM {{ visits }} AS visit
            JOIN (
                SELECT tag, CAST(sum(bits) OVER (ORDER BY bits DESC, tag ASC ROWS UNBOUNDED PRECEDING) - bits AS BIGINT) AS start
                FROM {{ use("mining/extensions/customers#seated") }} AS seated
            ) AS seat USING (tag)
        ) AS placed
    ) AS line
    WHERE code IN (SELECT code FROM {{ items }} AS item)
)
{% endblock %}

{% block tally_bits %}
{% set counts = [] %}
{% for n in range(width) %}{% set _ = counts.append(sql("n" ~ n)) %}{% endfor %}
{% set by_word %}
SELECT id{% for n in range(width) %}, CAST(bit_count(w{{ n }}) AS INTEGER) AS n{{ n }}{% endfor %}

FROM {{ cover }} AS cover
WHERE block >= {{ own_blocks }}
{% endset %}
{{ use("mining/extensions/customers#tally", bought=by_word, counts=counts) }}
{% if own_blocks %}
{% set by_part %}
SELECT id, sum({{ use("mining/counting/bitmaps#shared_bits", a=sql("cover"), b=sql("cover")) }}) AS n
FROM {{ cover }} AS cover
WHERE block < {{ own_blocks }}
GROUP BY id, part
{% endset %}
UNION ALL
{{ use("mining/extensions/customers#tally", bought=by_part, counts=[sql("n")]) }}
{% endif %}
{% endblock %}

{# `given` has (id, stand_in, support_count), and `tallies` are by the stand-in. #}
{% block customers %}
(
    SELECT
        given.id,
        CAST(support_count - coalesce(repeats, 0) AS BIGINT) AS customers,
        CAST(support_count + coalesce(pairs, 0) AS DOUBLE) AS customer_squares
    FROM {{ given }} AS given
    LEFT JOIN (
        SELECT id, sum(repeats) AS repeats, sum(pairs) AS pairs FROM {{ tallies }} AS tally GROUP BY id
    ) AS total ON total.id = given.stand_in
)
{% endblock %}

{% block of_itemsets %}
{{ use("mining/extensions/customers#customers", given=stand_ins) }}
{% endblock %}

{% block of_segments %}
{% set given %}(SELECT segment_id AS id, segment_id AS stand_in, baskets AS support_count FROM {{ segments }} AS segments){% endset %}
{% set bought %}SELECT segment_id AS id, visits FROM {{ regulars }} AS regulars{% endset %}
{% set tallies %}(
{{ use("mining/extensions/customers#tally", bought=bought, counts=[sql("visits")]) }}
){% endset %}
{{ use("mining/extensions/customers#customers", given=given, tallies=tallies) }}
{% endblock %}
