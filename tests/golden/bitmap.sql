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
-- Few lists need to be put right, since either the lines or each list has been sorted.
SELECT
    segment_id,
    CASE
        WHEN len(list_filter(codes[2:], lambda code, i: code <= codes[i])) > 0
        THEN list_sort(list_distinct(codes), 'ASC')
        ELSE coalesce(codes, [])
    END AS codes
FROM (
    SELECT 0 AS segment_id, list_sort(list(code), 'ASC') AS codes
    FROM (
-- Each line with its item's code.
SELECT tid1, coded.code
FROM (
-- Normalize: the source as (tid, item), with whatever else the options need of each line.
SELECT "tid" AS tid1, CAST("item" AS VARCHAR) COLLATE "C" AS item
FROM "memory"."main"."transactions" AS source
) AS line
JOIN "_armine_work_codes" AS coded ON coded.item = line.item
WHERE tid1 IS NOT NULL
    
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

CREATE TEMP TABLE "_armine_work_L1" AS
-- Pass 1: the frequent items. Their ids follow their values, so a list of ids sorts as its items.
-- They are L1 too, with the columns of every level. Their prefix is their segment's empty set.
SELECT
    *, item_id AS id, 1 AS size, -segment_id AS prefix_id, support_count < baskets AS is_generator,
    CAST('0x' || substring(md5(CAST(item AS VARCHAR)), 1, 15) AS BIGINT) AS itemset_key,
    [item_id] AS item_ids, [-segment_id] AS subset_ids
FROM (
    SELECT
        CAST(row_number() OVER (ORDER BY segment_id ASC, item ASC) AS INTEGER) AS item_id,
        code, segment_id, coded.segment, item, label, support_count, baskets, min_count
    FROM "_armine_work_codes" AS coded
    JOIN (SELECT code, line_count AS support_count FROM "_armine_work_codes") AS counted USING (code)
    JOIN "_armine_work_segments" AS segments USING (segment_id)
    WHERE support_count >= min_count
        
) AS frequent;

CREATE TEMP TABLE "_armine_work_merged_baskets" AS
-- Leave out the infrequent items, and merge the baskets that are then the same into a weight.
SELECT segment_id, codes, count(*) AS weight
FROM (
    SELECT segment_id, list_filter(codes, lambda code: get_bit(frequent, code) = 1) AS codes
    FROM "_armine_work_baskets"
    CROSS JOIN (SELECT bitstring_agg(code, 0, 5) AS frequent FROM "_armine_work_L1") AS mask
) AS trimmed
GROUP BY segment_id, codes;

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
FROM (SELECT segment_id AS owner, codes, weight FROM "_armine_work_merged_baskets" WHERE len(codes) >= 2) AS merged
JOIN (SELECT CAST(unnest(range(2)) AS INTEGER) AS exponent) AS powers
    ON (weight >> exponent) & 1 = 1
                ) AS weighted
            ) AS placed
        ) AS bits
        GROUP BY owner, exponent, part, code
    ) AS packed
) AS numbered;

CREATE TEMP TABLE "_armine_work_C2" AS
-- apriori-gen: the candidates that are one item longer than the itemsets of a level.
WITH joined AS (
    -- The join step: p and q agree on all but their last items.
    SELECT
        p.id * 2147483648 + q.code AS candidate_id, p.id AS prefix_id, q.code, q.id AS sibling_id,
        least(p.support_count, q.support_count) AS bound,
        CASE WHEN p.support_count <= q.support_count THEN p.id ELSE q.id END AS rarer,
        p.is_generator AND q.is_generator AS of_generators,
        len(p.subset_ids) AS subsets, unnest(p.subset_ids) AS subset_id
    FROM "_armine_work_L1" AS p
    JOIN "_armine_work_L1" AS q ON q.prefix_id = p.prefix_id AND p.code < q.code
        
    
),
pruned AS (
    -- The prune step: each subset of p, with q's last item, must be frequent too. If p is no
    -- generator, the one subset that has the same baskets vouches for the rest.
    SELECT
        candidate_id, joined.prefix_id, joined.code, sibling_id, subsets, s.id, s.min_count,
        least(bound, s.support_count) AS bound,
        CASE WHEN bound <= s.support_count THEN rarer ELSE s.id END AS rarer,
        of_generators AND s.is_generator AS of_generators
    FROM joined
    JOIN "_armine_work_L1" AS s
        ON s.prefix_id * 2147483648 + s.code = subset_id * 2147483648 + joined.code
)
-- PASCAL: unless all subsets are generators, the bound is the support, and nothing is counted.
SELECT
    candidate_id, prefix_id, code, min_count,
    bound AS upper_bound, rarer AS rarest_subset, of_generators AS is_open,
    [id] AS subset_ids
FROM pruned
WHERE subsets = 1;

CREATE TEMP TABLE "_armine_work_L2" AS
-- The next level: the candidates that meet the threshold, numbered in a fixed order.
SELECT
    CAST(5 + place AS INTEGER) AS id, p.size + 1 AS size,
    frequent.prefix_id, frequent.code, last_item.segment_id, last_item.min_count,
    frequent.support_count, frequent.support_count < upper_bound AS is_generator,
    xor(p.itemset_key, last_item.itemset_key) AS itemset_key,
    list_concat(
        list_filter(p.item_ids, lambda one: one < last_item.id),
        [last_item.id],
        list_filter(p.item_ids, lambda one: one > last_item.id)
    ) AS item_ids,
    CASE WHEN frequent.support_count < upper_bound THEN frequent.subset_ids ELSE [rarest_subset] END
        AS subset_ids
FROM (
    SELECT *, row_number() OVER (ORDER BY candidate_id ASC) AS place
    FROM (
        SELECT * FROM (
-- Each candidate with its support, counted or inferred.
SELECT
    candidate.*,
    CASE WHEN is_open THEN counts.support_count ELSE upper_bound END AS support_count
FROM "_armine_work_C2" AS candidate
LEFT JOIN (
-- Support: AND a candidate's prefix with its last item, and count the bits.
SELECT candidate_id, CAST(sum(CAST(CAST(bit_count(prefix.w0 & last_item.w0) AS INTEGER) AS BIGINT) << prefix.exponent) AS BIGINT) AS support_count
FROM "_armine_work_C2" AS candidate
JOIN (SELECT item.id, base.* FROM "_armine_work_bitmaps" AS base JOIN "_armine_work_L1" AS item USING (code)) AS prefix ON prefix.id = candidate.prefix_id
JOIN "_armine_work_bitmaps" AS last_item ON last_item.slot = prefix.block * 5 + candidate.code
WHERE is_open
GROUP BY candidate_id
) AS counts ON counts.candidate_id = candidate.candidate_id
        ) AS counted
        WHERE support_count >= min_count
        
    ) AS kept
) AS frequent
JOIN "_armine_work_L1" AS p ON p.id = frequent.prefix_id
JOIN "_armine_work_L1" AS last_item ON last_item.code = frequent.code;

CREATE TEMP TABLE "_armine_work_L3_onward" AS
-- Several passes in one statement, since a small pass costs less to run than to plan. A round
-- hands on three kinds of row: its level, the cover of the level below, and its count of candidates.
WITH RECURSIVE rounds AS (
    (
        SELECT *, CAST(NULL AS BIGINT) AS candidates FROM "_armine_work_L2"
        UNION ALL BY NAME
        SELECT id, block, exponent, w0 FROM (SELECT item.id, base.* FROM "_armine_work_bitmaps" AS base JOIN "_armine_work_L1" AS item USING (code))
    )
    UNION ALL
    (
        WITH going_on AS MATERIALIZED (
            SELECT max(size) AS last_size, max(id) AS last_id
            FROM rounds
            HAVING count(code) > 1 AND count(*) <= 250000 AND last_id <= 20000000
                
        ),
        -- A cross join here would let the planner try others, on estimates that are far out.
        previous AS NOT MATERIALIZED (
            SELECT rounds.*, last_id FROM rounds JOIN going_on ON size = last_size
            WHERE code IS NOT NULL
        ),
        previous_cover AS (SELECT * FROM rounds WHERE block IS NOT NULL),
        candidates AS MATERIALIZED (
-- apriori-gen: the candidates that are one item longer than the itemsets of a level.
WITH joined AS (
    -- The join step: p and q agree on all but their last items.
    SELECT
        p.id * 2147483648 + q.code AS candidate_id, p.id AS prefix_id, q.code, q.id AS sibling_id,
        least(p.support_count, q.support_count) AS bound,
        CASE WHEN p.support_count <= q.support_count THEN p.id ELSE q.id END AS rarer,
        p.is_generator AND q.is_generator AS of_generators,
        len(p.subset_ids) AS subsets, unnest(p.subset_ids) AS subset_id
    FROM previous AS p
    JOIN previous AS q ON q.prefix_id = p.prefix_id AND p.code < q.code
        
    
),
pruned AS (
    -- The prune step: each subset of p, with q's last item, must be frequent too. If p is no
    -- generator, the one subset that has the same baskets vouches for the rest.
    SELECT
        candidate_id, joined.prefix_id, joined.code, sibling_id, subsets, s.id, s.min_count,
        least(bound, s.support_count) AS bound,
        CASE WHEN bound <= s.support_count THEN rarer ELSE s.id END AS rarer,
        of_generators AND s.is_generator AS of_generators
    FROM joined
    JOIN previous AS s
        ON s.prefix_id * 2147483648 + s.code = subset_id * 2147483648 + joined.code
)
-- PASCAL: unless all subsets are generators, the bound is the support, and nothing is counted.
SELECT
    candidate_id, prefix_id, code, min_count,
    bound AS upper_bound, rarer AS rarest_subset, of_generators AS is_open,
    [id, sibling_id] AS subset_ids
FROM pruned
WHERE subsets = 1
UNION ALL
SELECT
    candidate_id, min(prefix_id), min(code), min(min_count),
    min(bound), arg_min(rarer, bound), bool_and(of_generators),
    list(id) || [min(sibling_id)]
FROM pruned
WHERE subsets > 1
GROUP BY candidate_id
HAVING count(*) = min(subsets)
        ),
        cover AS MATERIALIZED (
-- The bitmap of each prefix of a candidate, less its empty blocks.
SELECT *
FROM (
    SELECT itemset.id, prefix.block, prefix.exponent, prefix.w0 & last_item.w0 AS w0
    FROM previous AS itemset
    JOIN previous_cover AS prefix ON prefix.id = itemset.prefix_id
    JOIN "_armine_work_bitmaps" AS last_item ON last_item.slot = prefix.block * 5 + itemset.code
    WHERE itemset.id IN (SELECT prefix_id FROM candidates WHERE is_open)
) AS anded
WHERE (w0) <> 0
        )
        (
-- The next level: the candidates that meet the threshold, numbered in a fixed order.
SELECT
    CAST(p.last_id + place AS INTEGER) AS id, p.size + 1 AS size,
    frequent.prefix_id, frequent.code, last_item.segment_id, last_item.min_count,
    frequent.support_count, frequent.support_count < upper_bound AS is_generator,
    xor(p.itemset_key, last_item.itemset_key) AS itemset_key,
    list_concat(
        list_filter(p.item_ids, lambda one: one < last_item.id),
        [last_item.id],
        list_filter(p.item_ids, lambda one: one > last_item.id)
    ) AS item_ids,
    CASE WHEN frequent.support_count < upper_bound THEN frequent.subset_ids ELSE [rarest_subset] END
        AS subset_ids
FROM (
    SELECT *, row_number() OVER (ORDER BY candidate_id ASC) AS place
    FROM (
        SELECT * FROM (
-- Each candidate with its support, counted or inferred.
SELECT
    candidate.*,
    CASE WHEN is_open THEN counts.support_count ELSE upper_bound END AS support_count
FROM candidates AS candidate
LEFT JOIN (
-- Support: AND a candidate's prefix with its last item, and count the bits.
SELECT candidate_id, CAST(sum(CAST(CAST(bit_count(prefix.w0 & last_item.w0) AS INTEGER) AS BIGINT) << prefix.exponent) AS BIGINT) AS support_count
FROM candidates AS candidate
JOIN cover AS prefix ON prefix.id = candidate.prefix_id
JOIN "_armine_work_bitmaps" AS last_item ON last_item.slot = prefix.block * 5 + candidate.code
WHERE is_open
GROUP BY candidate_id
) AS counts ON counts.candidate_id = candidate.candidate_id
        ) AS counted
        WHERE support_count >= min_count
        
    ) AS kept
) AS frequent
JOIN previous AS p ON p.id = frequent.prefix_id
JOIN "_armine_work_L1" AS last_item ON last_item.code = frequent.code
        )
        UNION ALL BY NAME
        SELECT last_size + 1 AS size, (SELECT count(*) FROM candidates) AS candidates FROM going_on
        UNION ALL BY NAME
        SELECT * FROM cover
    )
)
SELECT * EXCLUDE (block, exponent, w0) FROM rounds WHERE size > 2;

CREATE TEMP TABLE "_armine_work_rules1" AS
-- Rules with one item on the right. A rule's id is its itemset's base plus a bit for the place
-- of each item that it has on the right.
SELECT
    id_base + (CAST(1 AS BIGINT) << CAST(place AS INTEGER)) AS rule_id,
    itemset_id, subset_id AS antecedent_id, item_id AS consequent_id, segment_id,
    size - 1 AS antecedent_size, 1 AS consequent_size,
    support_count, subset_count AS antecedent_support_count, item_count AS consequent_support_count,
    baskets, CAST(place AS INTEGER) AS place, item_key AS consequent_key
FROM (
-- Each itemset beside each subset that lacks one of its items. An itemset's key is the xor of its
-- items' keys, and no two in a segment are the same.
SELECT
    link.*, item.itemset_key AS item_key, item.support_count AS item_count,
    subset.itemset_id AS subset_id, subset.support_count AS subset_count
FROM (
    SELECT itemset.*, unnest(item_ids) AS item_id, unnest(range(size)) AS place
    FROM (
-- An itemset of k items has room for 2^k - 2 rule ids, after those of the itemsets before it.
SELECT
    itemset.*, segments.baskets,
    itemset_id * ((CAST(1 AS BIGINT) << size) - 2) + CASE size
        WHEN 2 THEN -12
        WHEN 3 THEN -68
        WHEN 4 THEN -220
    END AS id_base
FROM (
SELECT id AS itemset_id, prefix_id, segment_id, size, support_count, itemset_key, item_ids
FROM "_armine_work_L1" AS level WHERE id IS NOT NULL
UNION ALL
SELECT id AS itemset_id, prefix_id, segment_id, size, support_count, itemset_key, item_ids
FROM "_armine_work_L2" AS level WHERE id IS NOT NULL
UNION ALL
SELECT id AS itemset_id, prefix_id, segment_id, size, support_count, itemset_key, item_ids
FROM "_armine_work_L3_onward" AS level WHERE id IS NOT NULL
) AS itemset
JOIN "_armine_work_segments" AS segments ON segments.segment_id = itemset.segment_id
) AS itemset
    WHERE size > 1
) AS link
JOIN (
SELECT id AS itemset_id, prefix_id, segment_id, size, support_count, itemset_key, item_ids
FROM "_armine_work_L1" AS level WHERE id IS NOT NULL
) AS item ON item.itemset_id = link.item_id
JOIN (
SELECT id AS itemset_id, prefix_id, segment_id, size, support_count, itemset_key, item_ids
FROM "_armine_work_L1" AS level WHERE id IS NOT NULL
UNION ALL
SELECT id AS itemset_id, prefix_id, segment_id, size, support_count, itemset_key, item_ids
FROM "_armine_work_L2" AS level WHERE id IS NOT NULL
UNION ALL
SELECT id AS itemset_id, prefix_id, segment_id, size, support_count, itemset_key, item_ids
FROM "_armine_work_L3_onward" AS level WHERE id IS NOT NULL
) AS subset
    ON subset.itemset_key = xor(link.itemset_key, item.itemset_key)
    
) AS link
WHERE CAST(link.support_count AS BIGINT) * 5 >= CAST(subset_count AS BIGINT) * 4
    ;

CREATE TEMP TABLE "_armine_work_rules2" AS
-- ap-genrules: consequents of 2 items. A rule that met minconf gives up one more item of its
-- antecedent. Confidence can only fall, so nothing grows from a rule that failed; and the
-- antecedent's own rule for that item (the step) is at least as confident, so it is there.
SELECT
    parent.rule_id + (CAST(1 AS BIGINT) << (step.place + 1)) AS rule_id,
    parent.itemset_id, step.antecedent_id, consequent.itemset_id AS consequent_id, parent.segment_id,
    step.antecedent_size, 2 AS consequent_size,
    parent.support_count,
    step.antecedent_support_count,
    consequent.support_count AS consequent_support_count,
    parent.baskets, step.place + 1 AS place, consequent.itemset_key AS consequent_key
FROM "_armine_work_rules1" AS parent
JOIN "_armine_work_rules1" AS step ON step.itemset_id = parent.antecedent_id
JOIN (
SELECT id AS itemset_id, prefix_id, segment_id, size, support_count, itemset_key, item_ids
FROM "_armine_work_L1" AS level WHERE id IS NOT NULL
UNION ALL
SELECT id AS itemset_id, prefix_id, segment_id, size, support_count, itemset_key, item_ids
FROM "_armine_work_L2" AS level WHERE id IS NOT NULL
UNION ALL
SELECT id AS itemset_id, prefix_id, segment_id, size, support_count, itemset_key, item_ids
FROM "_armine_work_L3_onward" AS level WHERE id IS NOT NULL
) AS consequent
    ON consequent.itemset_key = xor(parent.consequent_key, step.consequent_key)
    
WHERE step.place + 1 > parent.place AND CAST(parent.support_count AS BIGINT) * 5 >= CAST(step.antecedent_support_count AS BIGINT) * 4;

