{# Set rules beside their simpler rules, whose counts are among the stored itemsets. #}

{% block sided %}
-- Rules, each read from one `side` to the other. An itemset's key is the xor of its items' keys.
SELECT
    rule.*,
    side.item_ids,
    side.support_count AS side_count,
    side.size AS side_size,
    whole.size - side.size AS other_size,
    side.itemset_key AS side_key,
    xor(whole.itemset_key, side.itemset_key) AS other_key
    {% if customer %}
    , whole.customer_squares
    {% endif %}
FROM {{ given }} AS rule
JOIN {{ itemsets }} AS side ON side.itemset_id = {{ side }}
JOIN {{ itemsets }} AS whole ON whole.itemset_id = rule.itemset_id
{% endblock %}

{% block changes %}
-- The ways to make a side simpler at one item, and what each does to its key and its size.
SELECT itemset_id AS item_id, itemset_key AS change, 1 AS lost FROM {{ itemsets }} WHERE size = 1
{% if taxonomy %}
UNION ALL
SELECT item_id, xor(item.itemset_key, ancestor.itemset_key) AS change, 0 AS lost
FROM {{ ancestors }}
JOIN {{ itemsets }} AS item ON item.itemset_id = item_id
JOIN {{ itemsets }} AS ancestor ON ancestor.itemset_id = ancestor_id
{% endif %}
{% endblock %}

{% block one_change %}
-- Each sided rule with each change at `item`.
SELECT changed.*, xor(side_key, change) AS simpler_key, side_size - lost AS simpler_size
FROM (SELECT *, {{ item }} AS item_id FROM {{ sided }} AS sided) AS changed
LEFT JOIN (
{{ use("store/measures/lattice#changes") }}
) AS changes USING (item_id)
{% if taxonomy and only_lost is defined %}
WHERE lost = {{ only_lost }}
{% endif %}
{% endblock %}

{% block every_change %}
-- Each sided rule with each mix of changes. A mix is a number with a digit for each item of the
-- side: 0 keeps the item, and any other digit picks one of its changes.
WITH changes AS (
    SELECT *, row_number() OVER (PARTITION BY item_id ORDER BY change ASC) AS digit
    FROM (
{{ use("store/measures/lattice#changes") }}
    ) AS changes
),
places AS (
    SELECT
        *,
        CAST(round(exp(log_so_far) / base) AS BIGINT) AS place_value,
        CAST(round(exp(log_all)) AS BIGINT) AS mixes
    FROM (
        SELECT
            *,
            sum(ln(base)) OVER (PARTITION BY side_id ORDER BY item_id ASC) AS log_so_far,
            sum(ln(base)) OVER (PARTITION BY side_id) AS log_all
        FROM (
            SELECT itemset_id AS side_id, unnest(item_ids) AS item_id
            FROM {{ itemsets }}
            WHERE itemset_id IN (SELECT side_id FROM {{ sided }})
        ) AS member
        LEFT JOIN (SELECT item_id, count(*) + 1 AS base FROM changes GROUP BY item_id) AS bases USING (item_id)
    ) AS summed
)
SELECT sided.*, xor(side_key, change) AS simpler_key, side_size - lost AS simpler_size
FROM {{ sided }} AS sided
LEFT JOIN (
    SELECT side_id, bit_xor(change) AS change, CAST(sum(lost) AS INTEGER) AS lost
    FROM (SELECT *, unnest(range(mixes)) AS mix FROM places) AS place
    JOIN changes ON changes.item_id = place.item_id AND digit = (mix // place_value) % base
    GROUP BY side_id, mix
) AS mixed USING (side_id)
{% endblock %}

{% block compared %}
-- Each rule beside a simpler one, in which an item is dropped or gives way to an ancestor.
-- (a, b, c) are the rule's f11, f10 and f01 among the `total` baskets of the simpler antecedent.
SELECT
    step.*, whole.itemset_id AS simpler_id, side.itemset_id AS simpler_side_id,
    CAST(coalesce(side.support_count, step.baskets) AS DOUBLE) AS total,
    CAST(step.support_count AS DOUBLE) AS a,
    CAST(step.side_count - step.support_count AS DOUBLE) AS b,
    CAST(whole.support_count - step.support_count AS DOUBLE) AS c
FROM (
{{ steps }}
) AS step
-- An itemset that holds both an item and its ancestor was never counted, and drops out here.
{{ sql("JOIN" if taxonomy else "LEFT JOIN") }} {{ itemsets }} AS whole
    ON xor(whole.itemset_key, whole.segment_id) = xor(xor(simpler_key, other_key), step.segment_id)
    -- As plain equalities, these would tempt PostgreSQL to join on them alone.
    AND CASE WHEN whole.segment_id = step.segment_id THEN whole.size = simpler_size + other_size END
LEFT JOIN {{ itemsets }} AS side ON side.itemset_key = simpler_key AND side.segment_id = step.segment_id
{% endblock %}

{% block splits %}
-- Each rule's itemset, split in two in every way. A mask picks the items of one part, and never
-- the last item. (a, b, c) are f11, f10 and f01 of the rule from that part to the other.
SELECT
    rule.*, one.itemset_id AS one_id, other.itemset_id AS other_id,
    CAST(rule.baskets AS DOUBLE) AS total,
    CAST(rule.support_count AS DOUBLE) AS a,
    CAST(one.support_count - rule.support_count AS DOUBLE) AS b,
    CAST(other.support_count - rule.support_count AS DOUBLE) AS c
FROM {{ given }} AS rule
LEFT JOIN (
    SELECT whole_id, bit_xor(itemset_key) AS one_key, xor(whole_key, bit_xor(itemset_key)) AS other_key
    FROM (
        SELECT whole_id, whole_key, mask, unnest(item_ids) AS item_id, unnest(range(size)) AS place
        FROM (
            SELECT
                itemset_id AS whole_id, itemset_key AS whole_key, item_ids, size,
                unnest(range(1, CAST(1 AS BIGINT) << (size - 1))) AS mask
            FROM {{ itemsets }}
            WHERE itemset_id IN (SELECT itemset_id FROM {{ given }} AS rule)
        ) AS masked
    ) AS member
    JOIN (SELECT itemset_id AS item_id, itemset_key FROM {{ itemsets }} WHERE size = 1) AS item USING (item_id)
    WHERE (mask >> CAST(place AS INTEGER)) & 1 = 1
    GROUP BY whole_id, whole_key, mask
) AS split ON whole_id = rule.itemset_id
LEFT JOIN {{ itemsets }} AS one ON one.itemset_key = one_key AND one.segment_id = rule.segment_id
LEFT JOIN {{ itemsets }} AS other ON other.itemset_key = other_key AND other.segment_id = rule.segment_id
{% endblock %}
