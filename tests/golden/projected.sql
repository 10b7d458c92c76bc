CREATE TEMP TABLE "_armine_work_codes" AS
-- Number the items, rarest first, which keeps the self-join's groups small. Lines are cheaper to
-- count than baskets, and good enough for an order. NULL and excluded items get no code.
SELECT
    segment,
    CAST(dense_rank() OVER (ORDER BY segment ASC NULLS LAST) - 1 AS INTEGER) AS segment_id,
    item,
    label,
    CASE WHEN item IS NOT NULL AND NOT (FALSE) THEN CAST(
        row_number() OVER (ORDER BY segment ASC NULLS LAST, line_count ASC, item ASC) AS INTEGER
    ) END AS code,
    line_count,
    lines_without_tid
FROM (
    SELECT counted.*, CAST(counted.item AS VARCHAR) AS label
    FROM (
        SELECT
            CAST(NULL AS INTEGER) AS segment,
            item,
            count(tid1) AS line_count,
            count(*) - count(tid1) AS lines_without_tid
        FROM (
-- Normalize: the source as (tid, item), with whatever else the options need of each line.
SELECT "tid" AS tid1, CAST("item" AS VARCHAR) COLLATE "C" AS item
FROM "memory"."main"."transactions" AS source
) AS line
        GROUP BY item
    ) AS counted
) AS labelled;

CREATE TEMP TABLE "_armine_work_baskets" AS
-- Pack the normalized table: one row a basket, with its codes in order and each only once.
-- Sorted lines group faster than scattered ones, and leave few lists to put right afterwards.
SELECT
    segment_id,
    CASE
        WHEN list_contains(list_transform(codes[2:], lambda code, i: code <= codes[i]), TRUE)
        THEN list_sort(list_distinct(codes), 'ASC')
        ELSE coalesce(codes, [])
    END AS codes
FROM (
    SELECT 0 AS segment_id, list(code)  AS codes
    FROM (
        SELECT tid1, coded.code
        FROM (
-- Normalize: the source as (tid, item), with whatever else the options need of each line.
SELECT "tid" AS tid1, CAST("item" AS VARCHAR) COLLATE "C" AS item
FROM "memory"."main"."transactions" AS source
) AS line
        JOIN "_armine_work_codes" AS coded ON coded.item = line.item
        WHERE tid1 IS NOT NULL
        ORDER BY tid1, coded.code ASC OFFSET 0
    ) AS coded
    GROUP BY tid1
) AS basket;

CREATE TEMP TABLE "_armine_work_basket_sizes" AS
-- How many baskets there are of each size.
SELECT segment_id, CAST(len(codes) AS INTEGER) AS size, count(*) AS baskets
FROM "_armine_work_baskets"
GROUP BY segment_id, len(codes);

CREATE TEMP TABLE "_armine_work_segments" AS
-- N and the threshold of each segment. Without --by, all baskets are in segment 0.
SELECT segment_id, segment, baskets, items, CAST(3 AS BIGINT) AS min_count
FROM (
    SELECT segment_id, CAST(sum(baskets) AS BIGINT) AS baskets FROM "_armine_work_basket_sizes" GROUP BY segment_id
) AS totals
JOIN (
    SELECT segment_id, segment, count(CASE WHEN line_count > 0 THEN code END) AS items
    FROM "_armine_work_codes"
    GROUP BY segment_id, segment
) AS named USING (segment_id);

CREATE TEMP TABLE "_armine_work_items" AS
-- Pass 1: the frequent items. Their ids follow their values, so a list of ids sorts as its items.
SELECT
    CAST(row_number() OVER (ORDER BY segment_id ASC, item ASC) AS INTEGER) AS item_id,
    code, segment_id, coded.segment, item, label, support_count, baskets, min_count,
    CAST('0x' || substring(md5(CAST(item AS VARCHAR)), 1, 15) AS BIGINT) AS item_key
FROM "_armine_work_codes" AS coded
JOIN (SELECT code, line_count AS support_count FROM "_armine_work_codes") AS counted USING (code)
JOIN "_armine_work_segments" AS segments USING (segment_id)
WHERE support_count >= min_count;

CREATE TEMP TABLE "_armine_work_L1" AS
-- L1, in the form that every level has. The items of a segment share a prefix: the empty set.
SELECT
    item_id AS id, -segment_id AS prefix_id, code, segment_id, min_count, support_count,
    support_count < baskets AS is_generator, item_key, item_key AS itemset_key,
    item_id AS item1, 0 AS subset1
FROM "_armine_work_items";

CREATE TEMP TABLE "_armine_work_merged_baskets" AS
-- Leave out the infrequent items, and merge the baskets that are then the same into a weight.
SELECT segment_id, codes, count(*) AS weight
FROM (
    SELECT segment_id, list_filter(codes, lambda code: get_bit(frequent, code) = 1) AS codes
    FROM "_armine_work_baskets"
    CROSS JOIN (SELECT bitstring_agg(code, 0, 5) AS frequent FROM "_armine_work_items") AS mask
) AS trimmed
GROUP BY segment_id, codes;

CREATE TEMP TABLE "_armine_work_L2" AS
-- L2: the candidates that meet the threshold, numbered in a fixed order.
SELECT
    CAST((0 + 5) + row_number() OVER (ORDER BY prefix_id ASC, code ASC) AS INTEGER) AS id,
    prefix_id, code, prefix_id * 2147483648 + code AS path, segment_id, min_count, support_count,
    support_count < upper_bound AS is_generator, item_key, itemset_key,
    item1, item2, subset1, subset2
FROM (
SELECT * FROM (
-- Pass 2. C2 is every pair of frequent items and none can be pruned, so pairs are counted directly.
SELECT
    p.id AS prefix_id, q.code, p.segment_id, p.min_count,
    q.item_key, xor(p.itemset_key, q.item_key) AS itemset_key,
    p.item1, q.item1 AS item2, q.id AS subset1, p.id AS subset2,
    least(p.support_count, q.support_count) AS upper_bound,
    pair.support_count
FROM (
-- Each pair of items in each basket, by unnesting its list twice. MATERIALIZED shares even a small
-- table among the threads. One key stands for the pair, and the % shows the planner its bounds.
WITH basket AS MATERIALIZED (
    SELECT codes, CAST(weight AS DOUBLE) AS weight
    FROM "_armine_work_merged_baskets"
    WHERE len(codes) BETWEEN 2 AND 5
)
SELECT
    CAST(pair // 5 + 1 AS INTEGER) AS code1,
    CAST(pair // 5 + 1 + pair % 5 AS INTEGER) AS code2,
    CAST(total AS BIGINT) AS support_count
FROM (
    SELECT CAST(base + code2 AS UINTEGER) % 25 AS pair, sum(weight) AS total
    FROM (
        SELECT weight, code1, base, unnest(codes[i + 1:]) AS code2
        FROM (
            SELECT
                weight, codes, i, codes[i] AS code1,
                CAST(codes[i] - 1 AS INTEGER) * 5 - codes[i] AS base
            FROM (SELECT weight, codes, unnest(range(1, len(codes))) AS i FROM basket) AS places
        ) AS firsts
    ) AS pairs
    GROUP BY pair
    HAVING total >= 3
) AS counted
) AS pair
JOIN "_armine_work_L1" AS p ON p.code = pair.code1
JOIN "_armine_work_L1" AS q ON q.code = pair.code2
) AS counted
WHERE support_count >= min_count
) AS frequent;

CREATE TEMP TABLE "_armine_work_C3" AS
-- apriori-gen: C3 from L2. subsetN is the id of the itemset that lacks the N-th item.
SELECT
    row_number() OVER () AS candidate_id,
    p.id AS prefix_id, q.code, p.segment_id, p.min_count,
    q.item_key, xor(p.itemset_key, q.item_key) AS itemset_key,
    p.item1, p.item2, q.item2 AS item3, s1.id AS subset1, q.id AS subset2, p.id AS subset3,
    least(p.support_count, q.support_count, s1.support_count) AS upper_bound,
    -- PASCAL: if any subset is no generator, the bound is the support, and nothing is counted.
    p.is_generator AND q.is_generator AND s1.is_generator AS is_open
-- The join step: p and q agree on all but their last items.
FROM "_armine_work_L2" AS p
JOIN "_armine_work_L2" AS q ON q.prefix_id = p.prefix_id AND p.code < q.code
-- The prune step: every other subset must be frequent too. A path is (prefix, code) as one key.
JOIN "_armine_work_L2" AS s1 ON s1.path = p.subset1 * 2147483648 + q.code;

CREATE TEMP TABLE "_armine_work_needed_pairs" AS
-- The pairs that begin a candidate of pass 3. Later passes need no others.
SELECT prefix.code AS code1, pair.code AS code2, pair.id
FROM "_armine_work_L2" AS pair
JOIN "_armine_work_L1" AS prefix ON prefix.id = pair.prefix_id
WHERE pair.id IN (SELECT unnest([subset2, subset3]) FROM "_armine_work_C3" WHERE is_open);

CREATE TEMP TABLE "_armine_work_projected" AS
-- Project each basket on each of its items: keep that item's partners, and merge what is the same.
-- Bit n of `partners` tells whether the item n codes later is one.
WITH basket AS MATERIALIZED (
    SELECT codes, weight FROM "_armine_work_merged_baskets" WHERE len(codes) BETWEEN 3 AND 2000
)
SELECT owner, codes, CAST(sum(weight) AS BIGINT) AS weight
FROM (
    SELECT
        owner, weight,
        unnest([list_filter(codes[i + 1:], lambda code: get_bit(partners, code - owner) = 1)])
            AS codes
    FROM (
        SELECT weight, codes, i, codes[i] AS owner
        FROM (SELECT weight, codes, unnest(range(1, len(codes) - 1)) AS i FROM basket) AS places
    ) AS firsts
    JOIN (
        SELECT code1 AS owner, bitstring_agg(code2 - code1, 0, 5) AS partners
        FROM "_armine_work_needed_pairs"
        GROUP BY code1
    ) AS masks USING (owner)
) AS projected
WHERE len(codes) >= 2
GROUP BY owner, codes;

CREATE TEMP TABLE "_armine_work_bitmaps" AS
-- The vertical layout: for each item, one bit a basket, 63 to a word and 1 words to a block.
-- The baskets of a block share an owner and a power of two. A slot is (block, item) as one key.
SELECT *, block * 5 + code AS slot
FROM (
    SELECT
        owner, code, exponent,
        dense_rank() OVER (ORDER BY owner, exponent, part) AS block,
        w0
    FROM (
        SELECT owner, exponent, part, code, bit_or(CASE WHEN word = 0 THEN basket_bit ELSE 0 END) AS w0
        FROM (
            SELECT
                owner, exponent,
                place // (63 * 1) AS part,
                place // 63 % 1 AS word,
                CAST(1 AS BIGINT) << CAST(place % 63 AS INTEGER) AS basket_bit,
                unnest(codes) AS code
            FROM (
                SELECT *, row_number() OVER (PARTITION BY owner, exponent) - 1 AS place
                FROM (
-- A weight is written in binary: a basket is packed once for each of its bits that is set.
SELECT owner, codes, exponent
FROM "_armine_work_projected" AS merged
JOIN (SELECT CAST(unnest(range(1)) AS INTEGER) AS exponent) AS powers
    ON (weight >> exponent) & 1 = 1
                ) AS weighted
            ) AS placed
        ) AS bits
        GROUP BY owner, exponent, part, code
    ) AS packed
) AS numbered;

CREATE TEMP TABLE "_armine_work_L3" AS
-- L3: the candidates that meet the threshold, numbered in a fixed order.
SELECT
    CAST((0 + 5 + 8) + row_number() OVER (ORDER BY prefix_id ASC, code ASC) AS INTEGER) AS id,
    prefix_id, code, prefix_id * 2147483648 + code AS path, segment_id, min_count, support_count,
    support_count < upper_bound AS is_generator, item_key, itemset_key,
    item1, item2, item3, subset1, subset2, subset3
FROM (
SELECT * FROM (
-- Each candidate with its support, counted or inferred.
SELECT
    candidate.*,
    CASE WHEN is_open THEN counts.support_count ELSE upper_bound END AS support_count
FROM "_armine_work_C3" AS candidate
LEFT JOIN (
-- Support: AND a candidate's prefix with its last item, and count the bits.
SELECT candidate_id, CAST(sum(CAST(CAST(bit_count(prefix.w0 & last_item.w0) AS INTEGER) AS BIGINT) << prefix.exponent) AS BIGINT) AS support_count
FROM "_armine_work_C3" AS candidate
JOIN (SELECT pair.id, base.* FROM "_armine_work_bitmaps" AS base JOIN "_armine_work_needed_pairs" AS pair ON pair.code1 = base.owner AND pair.code2 = base.code) AS prefix ON prefix.id = candidate.prefix_id
JOIN "_armine_work_bitmaps" AS last_item ON last_item.slot = prefix.block * 5 + candidate.code
WHERE is_open
GROUP BY candidate_id
) AS counts ON counts.candidate_id = candidate.candidate_id
) AS counted
WHERE support_count >= min_count
) AS frequent;

CREATE TEMP TABLE "_armine_work_C4" AS
-- apriori-gen: C4 from L3. subsetN is the id of the itemset that lacks the N-th item.
SELECT
    row_number() OVER () AS candidate_id,
    p.id AS prefix_id, q.code, p.segment_id, p.min_count,
    q.item_key, xor(p.itemset_key, q.item_key) AS itemset_key,
    p.item1, p.item2, p.item3, q.item3 AS item4, s1.id AS subset1, s2.id AS subset2, q.id AS subset3, p.id AS subset4,
    least(p.support_count, q.support_count, s1.support_count, s2.support_count) AS upper_bound,
    -- PASCAL: if any subset is no generator, the bound is the support, and nothing is counted.
    p.is_generator AND q.is_generator AND s1.is_generator AND s2.is_generator AS is_open
-- The join step: p and q agree on all but their last items.
FROM "_armine_work_L3" AS p
JOIN "_armine_work_L3" AS q ON q.prefix_id = p.prefix_id AND p.code < q.code
-- The prune step: every other subset must be frequent too. A path is (prefix, code) as one key.
JOIN "_armine_work_L3" AS s1 ON s1.path = p.subset1 * 2147483648 + q.code
JOIN "_armine_work_L3" AS s2 ON s2.path = p.subset2 * 2147483648 + q.code;

CREATE TEMP TABLE "_armine_work_cover3" AS
-- The bitmap of each prefix of a candidate, less its empty blocks.
SELECT *
FROM (
    SELECT itemset.id, prefix.block, prefix.exponent, prefix.w0 & last_item.w0 AS w0
    FROM "_armine_work_L3" AS itemset
    JOIN (SELECT pair.id, base.* FROM "_armine_work_bitmaps" AS base JOIN "_armine_work_needed_pairs" AS pair ON pair.code1 = base.owner AND pair.code2 = base.code) AS prefix ON prefix.id = itemset.prefix_id
    JOIN "_armine_work_bitmaps" AS last_item ON last_item.slot = prefix.block * 5 + itemset.code
    WHERE itemset.id IN (SELECT prefix_id FROM "_armine_work_C4" WHERE is_open)
) AS anded
WHERE (w0) <> 0;

CREATE TEMP TABLE "_armine_work_L4" AS
-- L4: the candidates that meet the threshold, numbered in a fixed order.
SELECT
    CAST((0 + 5 + 8 + 5) + row_number() OVER (ORDER BY prefix_id ASC, code ASC) AS INTEGER) AS id,
    prefix_id, code, prefix_id * 2147483648 + code AS path, segment_id, min_count, support_count,
    support_count < upper_bound AS is_generator, item_key, itemset_key,
    item1, item2, item3, item4, subset1, subset2, subset3, subset4
FROM (
SELECT * FROM (
-- Each candidate with its support, counted or inferred.
SELECT
    candidate.*,
    CASE WHEN is_open THEN counts.support_count ELSE upper_bound END AS support_count
FROM "_armine_work_C4" AS candidate
LEFT JOIN (
-- Support: AND a candidate's prefix with its last item, and count the bits.
SELECT candidate_id, CAST(sum(CAST(CAST(bit_count(prefix.w0 & last_item.w0) AS INTEGER) AS BIGINT) << prefix.exponent) AS BIGINT) AS support_count
FROM "_armine_work_C4" AS candidate
JOIN "_armine_work_cover3" AS prefix ON prefix.id = candidate.prefix_id
JOIN "_armine_work_bitmaps" AS last_item ON last_item.slot = prefix.block * 5 + candidate.code
WHERE is_open
GROUP BY candidate_id
) AS counts ON counts.candidate_id = candidate.candidate_id
) AS counted
WHERE support_count >= min_count
) AS frequent;

CREATE TEMP TABLE "_armine_work_sides" AS
SELECT id, prefix_id, item1 AS last_id, support_count FROM "_armine_work_L1"
UNION ALL
SELECT id, prefix_id, item2 AS last_id, support_count FROM "_armine_work_L2"
UNION ALL
SELECT id, prefix_id, item3 AS last_id, support_count FROM "_armine_work_L3";

CREATE TEMP TABLE "_armine_work_rules1" AS
-- Rules with one item on the right. A rule's id is its itemset's base plus a bit for the place
-- of each item that it has on the right.
SELECT
    id_base + (CAST(1 AS BIGINT) << place) AS rule_id,
    split.itemset_id, antecedent_id, consequent_id, split.segment_id,
    size - 1 AS antecedent_size, 1 AS consequent_size,
    split.support_count,
    antecedent.support_count AS antecedent_support_count,
    consequent.support_count AS consequent_support_count,
    consequent.baskets, place
FROM (
SELECT
    id AS itemset_id, segment_id, support_count, 2 AS size,
    CAST(5 AS BIGINT) * 0 + CAST(id - (0 + 5) - 1 AS BIGINT) * 2 AS id_base,
    unnest([subset1, subset2]) AS antecedent_id,
    unnest([item1, item2]) AS consequent_id,
    unnest([0, 1]) AS place
FROM "_armine_work_L2"
UNION ALL
SELECT
    id AS itemset_id, segment_id, support_count, 3 AS size,
    CAST(5 AS BIGINT) * 0 + CAST(8 AS BIGINT) * 2 + CAST(id - (0 + 5 + 8) - 1 AS BIGINT) * 6 AS id_base,
    unnest([subset1, subset2, subset3]) AS antecedent_id,
    unnest([item1, item2, item3]) AS consequent_id,
    unnest([0, 1, 2]) AS place
FROM "_armine_work_L3"
UNION ALL
SELECT
    id AS itemset_id, segment_id, support_count, 4 AS size,
    CAST(5 AS BIGINT) * 0 + CAST(8 AS BIGINT) * 2 + CAST(5 AS BIGINT) * 6 + CAST(id - (0 + 5 + 8 + 5) - 1 AS BIGINT) * 14 AS id_base,
    unnest([subset1, subset2, subset3, subset4]) AS antecedent_id,
    unnest([item1, item2, item3, item4]) AS consequent_id,
    unnest([0, 1, 2, 3]) AS place
FROM "_armine_work_L4"
) AS split
JOIN "_armine_work_sides" AS antecedent ON antecedent.id = antecedent_id
JOIN "_armine_work_items" AS consequent ON consequent.item_id = consequent_id
WHERE CAST(split.support_count AS BIGINT) * 5 >= CAST(antecedent.support_count AS BIGINT) * 4;

CREATE TEMP TABLE "_armine_work_rules2" AS
-- ap-genrules: consequents of 2 items. A rule that met minconf gives up one more item of its
-- antecedent. Confidence can only fall, so nothing grows from a rule that failed; and the
-- antecedent's own rule for that item (the step) is at least as confident, so it is there.
SELECT
    parent.rule_id + (CAST(1 AS BIGINT) << (step.place + 1)) AS rule_id,
    parent.itemset_id, step.antecedent_id, consequent.id AS consequent_id, parent.segment_id,
    step.antecedent_size, 2 AS consequent_size,
    parent.support_count,
    step.antecedent_support_count,
    consequent.support_count AS consequent_support_count,
    parent.baskets, step.place + 1 AS place
FROM "_armine_work_rules1" AS parent
JOIN "_armine_work_rules1" AS step ON step.itemset_id = parent.antecedent_id
JOIN "_armine_work_sides" AS consequent
    ON CAST(consequent.prefix_id AS BIGINT) * 2147483648 + consequent.last_id
        = CAST(parent.consequent_id AS BIGINT) * 2147483648 + step.consequent_id
WHERE step.place + 1 > parent.place AND CAST(parent.support_count AS BIGINT) * 5 >= CAST(step.antecedent_support_count AS BIGINT) * 4;

