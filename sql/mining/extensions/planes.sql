{% block work %}
-- The amounts that there would be to look up, the blocks to sum instead, and the largest cover.
SELECT sum(looked_up), sum(blocks), max(cover_blocks)
FROM (
{% for level in levels %}
    SELECT
        sum(accounts * support_count) AS looked_up,
        sum(accounts * (baskets // {{ WORD * width }} + 1)) AS blocks,
        sum(baskets // {{ WORD * width }} + 1) AS cover_blocks
    FROM {{ level.table }} AS level
    JOIN (SELECT id, count(*) AS accounts FROM {{ wanted }} AS wanted GROUP BY id) AS wanted USING (id)
    JOIN {{ segments }} AS segments USING (segment_id)
    {% if not loop.last %}UNION ALL{% endif %}

{% endfor %}
) AS levels
{% endblock %}

{% block range %}
SELECT max(size), min(CASE WHEN size > 0 THEN size END), max(tag) + 1
FROM (SELECT tag, abs(CAST(amount AS DOUBLE)) AS size FROM {{ amounts }} AS amounts) AS amounts
{% endblock %}

{% block has_more %}
-- Whether any value has more than {{ digits }} digits after the point.
SELECT EXISTS (
{% if floating %}
    SELECT 1 FROM (SELECT CAST(line_value AS DOUBLE) * {{ 10 ** digits }} AS units FROM {{ lines }} AS line) AS line
    WHERE abs(units - round(units)) > abs(units) * 1e-15
{% elif digits %}
    SELECT 1 FROM {{ amounts }} AS amounts WHERE amount <> round(amount, {{ digits }})
{% else %}
    SELECT 1 FROM {{ amounts }} AS amounts WHERE amount % 1 <> 0
{% endif %}
)
{% endblock %}

{% block members %}
(SELECT account AS code, tag AS place, tag // {{ WORD * width }} AS part FROM {{ amounts }} AS amounts WHERE account > 0)
{% endblock %}

{% block planes %}
-- For each account and power of two, a bit for each basket whose amount has that binary digit.
{% set type = sql("DOUBLE" if notation.digits is none else "BIGINT") %}
SELECT account, block, weight, {{ use("mining/counting/bitmaps#gathered") }}
FROM (
    SELECT account, block, word, basket_bit, unit * (CAST(1 AS BIGINT) << CAST(digit AS INTEGER)) AS weight
    FROM (
        SELECT
            account, {{ use("mining/covers#placed") }},
            CAST(sign(units) AS {{ type }}) * unit AS unit, abs(units) AS units,
            unnest(range({{ notation.bits }})) AS digit
        FROM (
{% if notation.digits is none %}
            SELECT account, place, unit, CAST(amount / unit AS BIGINT) AS units
            FROM (
                SELECT
                    account, tag AS place, CAST(amount AS DOUBLE) AS amount,
                    pow(2e0, floor(log2(abs(CAST(amount AS DOUBLE)))) - {{ notation.bits - 2 }}) AS unit
                FROM {{ amounts }} AS amounts
                WHERE amount <> 0
            ) AS amounts
{% else %}
            SELECT
                account, tag AS place, 1 AS unit,
                CAST(CAST(amount AS DECIMAL(28, {{ notation.digits }})) * {{ 10 ** notation.digits }} AS BIGINT) AS units
            FROM {{ amounts }} AS amounts
{% endif %}
        ) AS whole
    ) AS digits
    WHERE (units >> CAST(digit AS INTEGER)) & 1 = 1
) AS bits
GROUP BY account, block, weight
{% endblock %}

{% block sums %}
-- AND each generator's bitmap with the planes of its accounts, and weigh the bits.
SELECT
    id, account,
{% if notation.digits is none %}
    units
{% elif notation.floating %}
    CAST(units AS DOUBLE) / {{ 10 ** notation.digits }}
{% elif notation.scale is not none %}
    CAST(CAST(units AS DECIMAL(20, 0)) * {{ notation.unit }} AS DECIMAL(38, {{ notation.scale }}))
{% else %}
    units * {{ notation.unit }}
{% endif %}
        AS amount
FROM (
    SELECT
        cover.id, wanted.account,
        sum(weight * ({{ use("mining/counting/bitmaps#shared_bits", a=sql("cover"), b=sql("plane")) }})) AS units
    FROM {{ cover }} AS cover
    JOIN {{ wanted }} AS wanted ON wanted.id = cover.id
    JOIN {{ planes }} AS plane
        ON {{ use("mining/covers#slot", block=sql("plane.block"), code=sql("plane.account")) }}
        = {{ use("mining/covers#slot", block=sql("cover.block"), code=sql("wanted.account")) }}
    GROUP BY cover.id, wanted.account
) AS summed
{% endblock %}
