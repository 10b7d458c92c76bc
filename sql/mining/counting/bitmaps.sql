{# A block is the columns w0, w1, ... Each has a bit for each of WORD baskets. #}
{% block bit %}
CAST(1 AS BIGINT) << CAST(place % {{ WORD }} AS INTEGER) AS basket_bit
{% endblock %}

{% block gathered %}
{% for n in range(width) %}bit_or(CASE WHEN word = {{ n }} THEN basket_bit ELSE 0 END) AS w{{ n }}{% if not loop.last %}, {% endif %}{% endfor %}
{% endblock %}

{% block shared_bits %}
{% for n in range(width) %}CAST(bit_count({{ a }}.w{{ n }} & {{ b }}.w{{ n }}) AS INTEGER){% if not loop.last %} + {% endif %}{% endfor %}
{% endblock %}

{% block pack %}
-- The vertical layout: for each item, one bit a basket, {{ WORD }} to a word and {{ width }} words to a block.
-- The baskets of a block share an owner and a power of two. A slot is (block, item) as one key.
SELECT *, block * {{ span }} + code AS slot
FROM (
    SELECT *, dense_rank() OVER (ORDER BY owner, exponent, part) AS block
    FROM (
        SELECT owner, exponent, part, code, {{ use("mining/counting/bitmaps#gathered") }}
        FROM (
            SELECT
                owner, exponent,
                place // {{ WORD * width }} AS part, place // {{ WORD }} % {{ width }} AS word,
                {{ use("mining/counting/bitmaps#bit") }},
                unnest(codes) AS code
            FROM (
{% if alike_together %}
                -- Side by side, baskets that are alike leave more blocks empty.
{% endif %}
                SELECT *, row_number() OVER (PARTITION BY owner, exponent{% if alike_together %} ORDER BY codes ASC{% endif %}) - 1 AS place
                FROM (
                    -- A weight is written in binary: a basket is packed once for each bit that is set.
                    SELECT
                        owner, codes, weight,
                        CAST(unnest(range(CAST(ceil(log2(weight + 1)) AS INTEGER))) AS INTEGER) AS exponent
                    FROM {{ baskets }} AS basket
                ) AS powers
                WHERE (weight >> exponent) & 1 = 1
            ) AS placed
        ) AS bits
        GROUP BY owner, exponent, part, code
    ) AS packed
) AS numbered
{% endblock %}

{% block first_cover %}
(
    SELECT itemset.id, base.* FROM {{ base }} AS base
    JOIN {{ level }} AS itemset ON itemset.prefix_id = base.owner AND itemset.code = base.code
)
{% endblock %}

{% block cover %}
-- The cover of each prefix of a candidate: its bitmap, less the empty blocks.
SELECT *
FROM (
    SELECT
        itemset.id, prefix.block, prefix.exponent,
        {% for n in range(width) %}prefix.w{{ n }} & last_item.w{{ n }} AS w{{ n }}{% if not loop.last %}, {% endif %}{% endfor %}

    FROM {{ cover }} AS prefix
    JOIN (
        SELECT id, prefix_id, code FROM {{ level }} AS itemset
        WHERE id IN (SELECT prefix_id FROM {{ candidates }} AS candidate WHERE needs_count)
    ) AS itemset ON itemset.prefix_id = prefix.id
    JOIN {{ base }} AS last_item ON last_item.slot = prefix.block * {{ span }} + itemset.code
) AS anded
WHERE ({% for n in range(width) %}w{{ n }}{% if not loop.last %} | {% endif %}{% endfor %}) <> 0
{% endblock %}

{% block count %}
-- Support: AND a candidate's prefix with its last item, and count the bits.
SELECT * FROM (
    SELECT
        candidate.prefix_id, candidate.code,
        CAST(sum(CAST(
            {{ use("mining/counting/bitmaps#shared_bits", a=sql("prefix"), b=sql("last_item")) }}
        AS BIGINT) << prefix.exponent) AS BIGINT) AS support_count
    FROM {{ cover }} AS prefix
    JOIN (SELECT prefix_id, code FROM {{ candidates }} AS candidate WHERE needs_count) AS candidate
        ON candidate.prefix_id = prefix.id
    JOIN {{ base }} AS last_item ON last_item.slot = prefix.block * {{ span }} + candidate.code
    GROUP BY candidate.prefix_id, candidate.code
) AS counted
WHERE support_count >= {{ least }}
{% endblock %}
