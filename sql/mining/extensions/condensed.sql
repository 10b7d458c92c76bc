{# A head is an item that may stand on the right of a rule. An itemset is kept if it is a generator,
   or a generator and a head: that is, if some subset that is a generator has fewer heads. #}
{% block candidates %}
-- A condensed run needs no other candidates.
SELECT * FROM (
{{ candidates }}
) AS candidate
WHERE needs_count OR fewest_heads < heads
{% endblock %}

{% block generators %}
{% for level in levels %}
SELECT id, prefix_id, subset_ids, segment_id, support_count, item_ids
FROM {{ level.table }} AS level WHERE is_generator
{% if not loop.last %}
UNION ALL
{% endif %}
{% endfor %}
{% endblock %}

{% block all_to_cover %}
(SELECT id AS prefix_id, is_generator AS needs_count FROM {{ level }} AS level)
{% endblock %}

{% block covers %}
(
{% for cover in covers %}
SELECT id, block, exponent{% for n in range(width) %}, w{{ n }}{% endfor %} FROM {{ cover }} AS cover
{% if not loop.last %}
UNION ALL
{% endif %}
{% endfor %}
)
{% endblock %}

{# Each of the `given` generators, with its rarest item. #}
{% block rarest %}
(
    SELECT id, arg_min(item.item_id, item.code) AS item_id
    FROM (SELECT id, unnest(item_ids) AS item_id FROM {{ given }} AS generator) AS member
    JOIN {{ items }} AS item ON item.item_id = member.item_id
    GROUP BY id
)
{% endblock %}

{% block partners %}
(
    -- Each item's frequent partners, less those that are in every basket.
    SELECT pair.item_id, partner_id, item.code
    FROM (
        SELECT item_ids[1] AS item_id, item_ids[2] AS partner_id FROM {{ pairs }} AS pair WHERE len(item_ids) = 2
        UNION ALL
        SELECT item_ids[2], item_ids[1] FROM {{ pairs }} AS pair WHERE len(item_ids) = 2
    ) AS pair
    JOIN {{ items }} AS item ON item.item_id = pair.partner_id
    WHERE item.support_count < item.baskets
)
{% endblock %}

{% block trials %}
-- The first block of each generator's cover, and its rarest item.
SELECT cover.*, rarest.item_id
FROM {{ cover }} AS cover
JOIN (SELECT id, min(block) AS block FROM {{ cover }} AS cover GROUP BY id) AS tried
    ON tried.id = cover.id AND tried.block = cover.block
JOIN {{ use("mining/extensions/condensed#rarest", given=generators) }} AS rarest ON rarest.id = cover.id
{% endblock %}

{% block suspects %}
-- An item of a generator's closure is in all of its baskets, and so is a partner of its rarest item.
-- One block rules out most others.
SELECT generator.id AS prefix_id, item.code, TRUE AS needs_count
FROM (
    SELECT cover.id, base.code
    FROM {{ trials }} AS cover
    JOIN {{ use("mining/extensions/condensed#partners") }} AS partner ON partner.item_id = cover.item_id
    JOIN {{ base }} AS base ON base.slot = cover.block * {{ span }} + partner.code
    WHERE ({% for n in range(width) %}xor(cover.w{{ n }} & base.w{{ n }}, cover.w{{ n }}){% if not loop.last %} | {% endif %}{% endfor %}) = 0
) AS passed
JOIN {{ items }} AS item ON item.code = passed.code
JOIN {{ generators }} AS generator ON generator.id = passed.id
WHERE NOT list_contains(generator.item_ids, item.item_id)
UNION ALL
SELECT generator.id, item.code, TRUE
FROM {{ generators }} AS generator
JOIN {{ items }} AS item ON item.segment_id = generator.segment_id AND item.support_count = item.baskets
{% endblock %}

{% block closures %}
-- A closure is a generator with each item that takes none of its baskets away.
SELECT
    segment_id, item_ids, min(support_count) AS support_count, min(id) AS generator_id,
    bool_or(is_extended) AS is_extended
FROM (
    SELECT
        generator.id, segment_id, support_count,
        CASE WHEN added IS NULL THEN item_ids ELSE list_sort(item_ids || added, 'ASC') END AS item_ids,
        longer.subset_id IS NOT NULL AS is_extended
    FROM {{ generators }} AS generator
    LEFT JOIN (
        SELECT generator.id, list(item.item_id) AS added
        FROM (
{{ counts }}
        ) AS counts
        JOIN {{ generators }} AS generator
            ON generator.id = counts.prefix_id AND generator.support_count = counts.support_count
        JOIN {{ items }} AS item ON item.code = counts.code
        GROUP BY generator.id
    ) AS implied ON implied.id = generator.id
    LEFT JOIN (
        SELECT DISTINCT subset_id
        FROM (SELECT unnest(subset_ids || [prefix_id]) AS subset_id FROM {{ generators }} AS generator) AS listed
    ) AS longer ON longer.subset_id = generator.id
) AS closure
GROUP BY segment_id, item_ids
{% endblock %}

{% block extensions %}
{% set unextended %}(
            SELECT id, generator.item_ids
            FROM {{ closures }} AS closure
            JOIN {{ generators }} AS generator ON generator.id = closure.generator_id
            WHERE NOT is_extended
        ){% endset %}
-- A closed itemset that no longer generator extends may be maximal. Only a frequent partner of
-- its generator's rarest item could extend it.
SELECT rarest.id AS prefix_id, partner.code, TRUE AS needs_count
FROM {{ use("mining/extensions/condensed#rarest", given=unextended) }} AS rarest
JOIN {{ use("mining/extensions/condensed#partners") }} AS partner ON partner.item_id = rarest.item_id
JOIN {{ closures }} AS closure ON closure.generator_id = rarest.id
WHERE NOT list_contains(closure.item_ids, partner.partner_id)
{% endblock %}

{% block closed %}
-- The closed itemsets. One that a level holds keeps its id there.
SELECT
    CAST(coalesce(
        known.itemset_id, {{ last_id }} + row_number() OVER (ORDER BY generator_id ASC)
    ) AS INTEGER) AS itemset_id,
    closed.segment_id, CAST(len(closed.item_ids) AS INTEGER) AS size, closed.support_count,
    closed.item_ids, generator_id, is_maximal
FROM (
    SELECT
        segment_id, item_ids, support_count, generator_id,
        NOT is_extended AND extended.prefix_id IS NULL AS is_maximal
    FROM {{ closures }} AS closure
    LEFT JOIN (
        SELECT DISTINCT prefix_id
        FROM (
{{ counts }}
        ) AS counts
        JOIN {{ items }} AS item ON item.code = counts.code
        WHERE counts.support_count >= item.min_count
    ) AS extended ON extended.prefix_id = closure.generator_id
    UNION ALL
    -- The items that are in every basket are the closure of the empty set. Any one of them
    -- stands in for it, since it is in the same baskets.
    SELECT
        segment_id, list(item_id ORDER BY item_id ASC) FILTER (WHERE support_count = baskets),
        max(support_count), min(CASE WHEN support_count = baskets THEN item_id END),
        min(support_count) = max(baskets)
    FROM {{ items }} AS item
    GROUP BY segment_id
    HAVING max(support_count) = max(baskets)
) AS closed
LEFT JOIN {{ itemsets }} AS known ON known.item_ids = closed.item_ids
{% endblock %}
