CREATE TEMP TABLE "_armine_work_codes" AS
-- Number the items, rarest first, which keeps the self-join's groups small. Lines are cheaper to
-- count than baskets, and good enough for an order. NULL and excluded items get no code.
SELECT
    segment, 0 AS segment_id, item, label,
    CASE WHEN item IS NOT NULL AND NOT (FALSE) THEN CAST(
        row_number() OVER (ORDER BY line_count ASC, item ASC) AS INTEGER
    ) END AS code,
    line_count, lines_without_tid
FROM (
    SELECT
        counted.*,
        CAST(counted.item AS VARCHAR) AS label
    FROM (
        SELECT
            CAST(NULL AS INTEGER) AS segment, item,
            count(tid) AS line_count, count(*) - count(tid) AS lines_without_tid
        FROM (
-- Normalize: the source as (tid, item), with whatever else the options need of each line.
SELECT "tid" AS tid, CAST("item" AS VARCHAR) COLLATE "C" AS item
FROM "memory"."main"."transactions" AS source
) AS line
        GROUP BY item
    ) AS counted
) AS named;

CREATE TEMP TABLE "_armine_work_transactions" AS
-- The (tid, item) table: each item once in each basket, as its code.
SELECT DISTINCT tid, code
FROM (
-- Normalize: the source as (tid, item), with whatever else the options need of each line.
SELECT "tid" AS tid, CAST("item" AS VARCHAR) COLLATE "C" AS item
FROM "memory"."main"."transactions" AS source
) AS line
JOIN "_armine_work_codes" AS coded ON coded.item = line.item
WHERE tid IS NOT NULL;

CREATE TEMP TABLE "_armine_work_basket_sizes" AS
-- How many baskets there are of each size.
SELECT segment_id, CAST(size AS INTEGER) AS size, count(*) AS baskets
FROM (
    SELECT 0 AS segment_id, count(code) AS size
    FROM "_armine_work_transactions" AS line
    GROUP BY tid
) AS sized
GROUP BY segment_id, size;

CREATE TEMP TABLE "_armine_work_C1" AS
-- The number of baskets that hold each item.
SELECT code, count(*) AS support_count
FROM "_armine_work_transactions" AS line
GROUP BY code;

CREATE TEMP TABLE "_armine_work_segments" AS
-- N and the threshold of each segment. Without --by, all baskets are in segment 0.
SELECT
    segment_id, segment, baskets, items,
    CAST(3 AS BIGINT) AS min_count
FROM (
    SELECT segment_id, CAST(sum(baskets) AS BIGINT) AS baskets FROM "_armine_work_basket_sizes" AS sizes GROUP BY segment_id
) AS totals
JOIN (
    SELECT segment_id, segment, count(CASE WHEN line_count > 0 THEN code END) AS items
    FROM "_armine_work_codes" AS coded
    GROUP BY segment_id, segment
) AS named USING (segment_id);

CREATE TEMP TABLE "_armine_work_items" AS
-- Pass 1: the frequent items. Their ids follow their values, so a list of ids sorts as its items.
SELECT
    CAST(row_number() OVER (ORDER BY segment_id ASC, item ASC) AS INTEGER) AS item_id,
    code, segment_id, coded.segment, item, label, support_count, baskets, min_count,
    CAST('0x' || substring(md5(CAST(item AS VARCHAR)), 1, 15) AS BIGINT) AS item_key
FROM "_armine_work_codes" AS coded
JOIN "_armine_work_C1" AS counted USING (code)
JOIN "_armine_work_segments" AS segments USING (segment_id)
WHERE support_count >= min_count;

CREATE TEMP TABLE "_armine_work_L1" AS
-- L1: the frequent candidates. Each is stored as its prefix and the code of its last item.
SELECT
    last_item.item_id AS id,
    frequent.prefix_id, frequent.code, last_item.segment_id, last_item.min_count,
    frequent.support_count,
    -- A generator is in fewer baskets than each of its subsets.
    frequent.support_count < upper_bound AS is_generator,
    -- What the next prune looks up: a generator's subsets besides its prefix. For any other
    -- itemset, one subset that is in the same baskets stands for them all.
    CASE WHEN frequent.support_count < upper_bound
        THEN [sibling_id] ELSE [rarest_subset] END AS subset_ids,
    xor(prefix.itemset_key, last_item.item_key) AS itemset_key,
    [last_item.item_id] AS item_ids
FROM (
    SELECT *
    FROM (
        SELECT
            -segment_id AS prefix_id, code, support_count, baskets AS upper_bound,
            -segment_id AS sibling_id, -segment_id AS rarest_subset
        FROM "_armine_work_items" AS item
    ) AS kept
) AS frequent
JOIN (SELECT -segment_id AS id, CAST(0 AS BIGINT) AS itemset_key FROM "_armine_work_segments" AS segments) AS prefix ON prefix.id = frequent.prefix_id
JOIN "_armine_work_items" AS last_item ON last_item.code = frequent.code;

CREATE TEMP TABLE "_armine_work_L2" AS
-- L2: the frequent candidates. Each is stored as its prefix and the code of its last item.
SELECT
    CAST(5 + place AS INTEGER) AS id,
    frequent.prefix_id, frequent.code, last_item.segment_id, last_item.min_count,
    frequent.support_count,
    -- A generator is in fewer baskets than each of its subsets.
    frequent.support_count < upper_bound AS is_generator,
    -- What the next prune looks up: a generator's subsets besides its prefix. For any other
    -- itemset, one subset that is in the same baskets stands for them all.
    CASE WHEN frequent.support_count < upper_bound
        THEN [sibling_id] ELSE [rarest_subset] END AS subset_ids,
    xor(prefix.itemset_key, last_item.item_key) AS itemset_key,
    [least(prefix.id, last_item.item_id), greatest(prefix.id, last_item.item_id)] AS item_ids
FROM (
    SELECT *, row_number() OVER (ORDER BY prefix_id ASC, code ASC) AS place
    FROM (
SELECT * FROM (
-- The join step. Two itemsets p and q that agree on all but their last items make a candidate:
-- p, which is its prefix, and q's last item.
SELECT
    p.id AS prefix_id, q.code, p.min_count,
    q.id AS sibling_id,
    seen.support_count,
    least(p.support_count, q.support_count) AS upper_bound,
    CASE WHEN p.support_count <= q.support_count THEN p.id ELSE q.id END AS rarest_subset,
    p.is_generator AND q.is_generator AS needs_count
-- This pass has counted first, so only the joins that it saw often enough are made.
FROM (
-- C2 is every pair of frequent items, and none can be pruned. So pairs are counted directly.
SELECT prefix.code AS code1, last_item.code AS code2, count(*) AS support_count
FROM (SELECT item.id, line.* FROM "_armine_work_transactions" AS line JOIN "_armine_work_L1" AS item USING (code)) AS prefix
JOIN (SELECT item.id, line.* FROM "_armine_work_transactions" AS line JOIN "_armine_work_L1" AS item USING (code)) AS last_item
    ON last_item.tid = prefix.tid AND prefix.code < last_item.code
GROUP BY prefix.code, last_item.code
) AS seen
JOIN "_armine_work_L1" AS p ON p.code = seen.code1
JOIN "_armine_work_L1" AS q ON q.code = seen.code2
) AS counted
WHERE support_count >= min_count
    ) AS kept
) AS frequent
JOIN "_armine_work_L1" AS prefix ON prefix.id = frequent.prefix_id
JOIN "_armine_work_items" AS last_item ON last_item.code = frequent.code;

CREATE TEMP TABLE "_armine_work_C3" AS
-- The prune step. Each other subset of a candidate must be frequent too. Such a subset is one of
-- the prefix's own subsets with the last item added, so a join finds it in the level below.
SELECT
    candidate.prefix_id, candidate.code, candidate.min_count,
    [subset1.id, sibling_id] AS subset_ids,
    least(upper_bound, subset1.support_count) AS upper_bound,
    CASE least(upper_bound, subset1.support_count)
        WHEN subset1.support_count THEN subset1.id
        ELSE rarest_subset
    END AS rarest_subset,
    needs_count AND subset1.is_generator AS needs_count
FROM (
    -- The join step. Two itemsets p and q that agree on all but their last items make a candidate:
    -- p, which is its prefix, and q's last item.
    SELECT
        p.id AS prefix_id, q.code, p.min_count,
        q.id AS sibling_id,
        p.subset_ids AS prefix_subsets,
        least(p.support_count, q.support_count) AS upper_bound,
        CASE WHEN p.support_count <= q.support_count THEN p.id ELSE q.id END AS rarest_subset,
        p.is_generator AND q.is_generator AS needs_count
    FROM "_armine_work_L2" AS p
    JOIN "_armine_work_L2" AS q ON q.prefix_id = p.prefix_id AND p.code < q.code
) AS candidate
JOIN "_armine_work_L2" AS subset1
    ON subset1.prefix_id * 2147483648 + subset1.code = prefix_subsets[1] * 2147483648 + candidate.code;

CREATE TEMP TABLE "_armine_work_cover2" AS
-- The cover of each prefix of a candidate: the baskets that hold it.
SELECT itemset.id, prefix.tid
FROM "_armine_work_L2" AS itemset
JOIN (SELECT item.id, line.* FROM "_armine_work_transactions" AS line JOIN "_armine_work_L1" AS item USING (code)) AS prefix ON prefix.id = itemset.prefix_id
JOIN "_armine_work_transactions" AS last_item
    ON last_item.tid = prefix.tid AND last_item.code = itemset.code
WHERE itemset.id IN (SELECT prefix_id FROM "_armine_work_C3" AS candidate WHERE needs_count);

CREATE TEMP TABLE "_armine_work_L3" AS
-- L3: the frequent candidates. Each is stored as its prefix and the code of its last item.
SELECT
    CAST(13 + place AS INTEGER) AS id,
    frequent.prefix_id, frequent.code, last_item.segment_id, last_item.min_count,
    frequent.support_count,
    -- A generator is in fewer baskets than each of its subsets.
    frequent.support_count < upper_bound AS is_generator,
    -- What the next prune looks up: a generator's subsets besides its prefix. For any other
    -- itemset, one subset that is in the same baskets stands for them all.
    CASE WHEN frequent.support_count < upper_bound
        THEN frequent.subset_ids ELSE [rarest_subset] END AS subset_ids,
    xor(prefix.itemset_key, last_item.item_key) AS itemset_key,
    list_concat(
        list_filter(prefix.item_ids, lambda one: one < last_item.item_id),
        [last_item.item_id],
        list_filter(prefix.item_ids, lambda one: one > last_item.item_id)
    ) AS item_ids
FROM (
    SELECT *, row_number() OVER (ORDER BY prefix_id ASC, code ASC) AS place
    FROM (
SELECT * FROM (
-- The inference step (PASCAL). Only a candidate whose subsets are all generators needs a count.
-- Any other is in the same baskets as its rarest subset, so its upper bound is its support.
SELECT
    candidate.*,
    CASE WHEN needs_count THEN counts.support_count ELSE upper_bound END AS support_count
FROM "_armine_work_C3" AS candidate
LEFT JOIN (
-- Support: the baskets that hold a candidate's prefix, and its last item too.
SELECT candidate.prefix_id, candidate.code, count(*) AS support_count
FROM "_armine_work_C3" AS candidate
JOIN "_armine_work_cover2" AS prefix ON prefix.id = candidate.prefix_id
JOIN "_armine_work_transactions" AS last_item
    ON last_item.tid = prefix.tid AND last_item.code = candidate.code
WHERE needs_count
GROUP BY candidate.prefix_id, candidate.code
) AS counts ON counts.prefix_id = candidate.prefix_id AND counts.code = candidate.code
) AS counted
WHERE support_count >= min_count
    ) AS kept
) AS frequent
JOIN "_armine_work_L2" AS prefix ON prefix.id = frequent.prefix_id
JOIN "_armine_work_items" AS last_item ON last_item.code = frequent.code;

CREATE TEMP TABLE "_armine_work_C4" AS
-- The prune step. Each other subset of a candidate must be frequent too. Such a subset is one of
-- the prefix's own subsets with the last item added, so a join finds it in the level below.
SELECT
    candidate.prefix_id, candidate.code, candidate.min_count,
    [subset1.id, sibling_id] AS subset_ids,
    least(upper_bound, subset1.support_count) AS upper_bound,
    CASE least(upper_bound, subset1.support_count)
        WHEN subset1.support_count THEN subset1.id
        ELSE rarest_subset
    END AS rarest_subset,
    needs_count AND subset1.is_generator AS needs_count
FROM (
    -- The join step. Two itemsets p and q that agree on all but their last items make a candidate:
    -- p, which is its prefix, and q's last item.
    SELECT
        p.id AS prefix_id, q.code, p.min_count,
        q.id AS sibling_id,
        p.subset_ids AS prefix_subsets,
        least(p.support_count, q.support_count) AS upper_bound,
        CASE WHEN p.support_count <= q.support_count THEN p.id ELSE q.id END AS rarest_subset,
        p.is_generator AND q.is_generator AS needs_count
    FROM "_armine_work_L3" AS p
    JOIN "_armine_work_L3" AS q ON q.prefix_id = p.prefix_id AND p.code < q.code
) AS candidate
JOIN "_armine_work_L3" AS subset1
    ON subset1.prefix_id * 2147483648 + subset1.code = prefix_subsets[1] * 2147483648 + candidate.code;

CREATE TEMP TABLE "_armine_work_cover3" AS
-- The cover of each prefix of a candidate: the baskets that hold it.
SELECT itemset.id, prefix.tid
FROM "_armine_work_L3" AS itemset
JOIN (
SELECT * FROM "_armine_work_cover2" AS part
) AS prefix ON prefix.id = itemset.prefix_id
JOIN "_armine_work_transactions" AS last_item
    ON last_item.tid = prefix.tid AND last_item.code = itemset.code
WHERE itemset.id IN (SELECT prefix_id FROM "_armine_work_C4" AS candidate WHERE needs_count);

CREATE TEMP TABLE "_armine_work_L4" AS
-- L4: the frequent candidates. Each is stored as its prefix and the code of its last item.
SELECT
    CAST(18 + place AS INTEGER) AS id,
    frequent.prefix_id, frequent.code, last_item.segment_id, last_item.min_count,
    frequent.support_count,
    -- A generator is in fewer baskets than each of its subsets.
    frequent.support_count < upper_bound AS is_generator,
    -- What the next prune looks up: a generator's subsets besides its prefix. For any other
    -- itemset, one subset that is in the same baskets stands for them all.
    CASE WHEN frequent.support_count < upper_bound
        THEN frequent.subset_ids ELSE [rarest_subset] END AS subset_ids,
    xor(prefix.itemset_key, last_item.item_key) AS itemset_key,
    list_concat(
        list_filter(prefix.item_ids, lambda one: one < last_item.item_id),
        [last_item.item_id],
        list_filter(prefix.item_ids, lambda one: one > last_item.item_id)
    ) AS item_ids
FROM (
    SELECT *, row_number() OVER (ORDER BY prefix_id ASC, code ASC) AS place
    FROM (
SELECT * FROM (
-- The inference step (PASCAL). Only a candidate whose subsets are all generators needs a count.
-- Any other is in the same baskets as its rarest subset, so its upper bound is its support.
SELECT
    candidate.*,
    CASE WHEN needs_count THEN counts.support_count ELSE upper_bound END AS support_count
FROM "_armine_work_C4" AS candidate
LEFT JOIN (
-- Support: the baskets that hold a candidate's prefix, and its last item too.
SELECT candidate.prefix_id, candidate.code, count(*) AS support_count
FROM "_armine_work_C4" AS candidate
JOIN "_armine_work_cover3" AS prefix ON prefix.id = candidate.prefix_id
JOIN "_armine_work_transactions" AS last_item
    ON last_item.tid = prefix.tid AND last_item.code = candidate.code
WHERE needs_count
GROUP BY candidate.prefix_id, candidate.code
) AS counts ON counts.prefix_id = candidate.prefix_id AND counts.code = candidate.code
) AS counted
WHERE support_count >= min_count
    ) AS kept
) AS frequent
JOIN "_armine_work_L3" AS prefix ON prefix.id = frequent.prefix_id
JOIN "_armine_work_items" AS last_item ON last_item.code = frequent.code;

CREATE TEMP TABLE "_armine_work_rules1" AS
-- Rules with one item on the right. A rule's id is its itemset's base, plus a bit for the place
-- of each item that it has on the right.
SELECT
    id_base + (CAST(1 AS BIGINT) << CAST(place AS INTEGER)) AS rule_id,
    itemset_id, subset_id AS antecedent_id, item_id AS consequent_id, segment_id,
    size - 1 AS antecedent_size, 1 AS consequent_size,
    support_count, subset_count AS antecedent_support_count, item_count AS consequent_support_count, baskets,
    CAST(place AS INTEGER) AS place, item_key AS moved_key,
    CAST(1 AS BIGINT) << CAST(place AS INTEGER) AS place_bits, 1 AS moved_size,
    xor(itemset_key, item_key) AS antecedent_key, item_key AS consequent_key, ceiling_count
FROM (
-- Each itemset beside each subset that lacks one of its items.
SELECT link.*, subset.itemset_id AS subset_id, subset.support_count AS subset_count
FROM (
-- Each itemset less each of its items. An itemset's key is the xor of its items' keys, and no two
-- in a segment are the same.
SELECT
    link.*, item.itemset_key AS item_key, item.support_count AS item_count,
    xor(link.itemset_key, item.itemset_key) AS subset_key
FROM (
    SELECT itemset.*, unnest(item_ids) AS item_id, unnest(range(size)) AS place
    FROM (
    -- An itemset of k items has 2^k - 2 rule ids, after those of the itemsets before it. Its
    -- ceiling is the most baskets that an antecedent may be in: a whole number, so no rounding decides.
    SELECT
        itemset.*, segments.baskets,
        CASE size
            WHEN 2 THEN 0 + CAST(itemset.itemset_id - 1 - 5 AS BIGINT) * 2
            WHEN 3 THEN 16 + CAST(itemset.itemset_id - 1 - 13 AS BIGINT) * 6
            WHEN 4 THEN 46 + CAST(itemset.itemset_id - 1 - 18 AS BIGINT) * 14
        END AS id_base,
CAST(least(baskets, CAST(support_count AS BIGINT) * 5 // 4) AS BIGINT) AS ceiling_count
    FROM (
SELECT id AS itemset_id, segment_id, 2 AS size, support_count, itemset_key, item_ids
FROM "_armine_work_L2" AS level
UNION ALL
SELECT id AS itemset_id, segment_id, 3 AS size, support_count, itemset_key, item_ids
FROM "_armine_work_L3" AS level
UNION ALL
SELECT id AS itemset_id, segment_id, 4 AS size, support_count, itemset_key, item_ids
FROM "_armine_work_L4" AS level
) AS itemset
    JOIN "_armine_work_segments" AS segments ON segments.segment_id = itemset.segment_id
) AS itemset
    WHERE size > 1
) AS link
JOIN (
SELECT id AS itemset_id, segment_id, 1 AS size, support_count, itemset_key, item_ids
FROM "_armine_work_L1" AS level
) AS item ON item.itemset_id = link.item_id
) AS link
JOIN (
SELECT id AS itemset_id, segment_id, 1 AS size, support_count, itemset_key, item_ids
FROM "_armine_work_L1" AS level
UNION ALL
SELECT id AS itemset_id, segment_id, 2 AS size, support_count, itemset_key, item_ids
FROM "_armine_work_L2" AS level
UNION ALL
SELECT id AS itemset_id, segment_id, 3 AS size, support_count, itemset_key, item_ids
FROM "_armine_work_L3" AS level
) AS subset
    ON subset.itemset_key = subset_key
) AS link
WHERE subset_count <= ceiling_count;

CREATE TEMP TABLE "_armine_work_rules2" AS
-- ap-genrules: rules of 2 moves. A rule makes a later move of its itemset. Its antecedent
-- can only gain baskets, so nothing grows from a rule or a move that passed the ceiling.
SELECT
    parent.rule_id + move.place_bits AS rule_id,
    move.itemset_id, antecedent.itemset_id AS antecedent_id, consequent.itemset_id AS consequent_id,
    move.segment_id, antecedent.size AS antecedent_size, consequent.size AS consequent_size,
    move.support_count, antecedent.support_count AS antecedent_support_count,
    consequent.support_count AS consequent_support_count,
    move.baskets, move.place, xor(parent.moved_key, move.moved_key) AS moved_key
FROM "_armine_work_rules1" AS parent
JOIN "_armine_work_rules1" AS move ON move.itemset_id = parent.itemset_id AND move.place > parent.place
JOIN (
SELECT id AS itemset_id, segment_id, 1 AS size, support_count, itemset_key, item_ids
FROM "_armine_work_L1" AS level
UNION ALL
SELECT id AS itemset_id, segment_id, 2 AS size, support_count, itemset_key, item_ids
FROM "_armine_work_L2" AS level
) AS antecedent
    ON antecedent.itemset_key = xor(move.antecedent_key, parent.moved_key)
JOIN (
SELECT id AS itemset_id, segment_id, 2 AS size, support_count, itemset_key, item_ids
FROM "_armine_work_L2" AS level
) AS consequent
    ON consequent.itemset_key = xor(move.consequent_key, parent.moved_key)
WHERE antecedent.support_count <= move.ceiling_count;

