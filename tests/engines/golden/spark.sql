-- ==== Pass 3 =================================================================
CREATE TABLE IDENTIFIER(_work || 'projected') AS
SELECT
  owner,
  kept AS codes,
  CAST(SUM(weight) AS BIGINT) AS weight
FROM (
  SELECT
    prefix.id AS owner,
    weight,
    SORT_ARRAY(ARRAY_INTERSECT(codes, partners)) AS kept
  FROM (
    WITH basket AS (
      SELECT
        *
      FROM IDENTIFIER(_work || 'lists') AS basket
    )
    SELECT
      *,
      GET(codes, INT(i) - 1) AS code1
    FROM (
      SELECT
        *,
        EXPLODE(
          IF(((ARRAY_SIZE(codes) - 1) - 1) * 1 > 0, SEQUENCE(1, (ARRAY_SIZE(codes) - 1) - INT(SIGN(1)), 1), ARRAY())
        ) AS i
      FROM basket
    ) AS places
  ) AS tail
  JOIN (
    SELECT
      prefix.id,
      prefix.prefix_id,
      prefix.code,
      COLLECT_LIST(child.code) AS partners
    FROM IDENTIFIER(_work || 'L1') AS prefix
    JOIN IDENTIFIER(_work || 'L2') AS child
      ON child.prefix_id = prefix.id
    GROUP BY
      prefix.id,
      prefix.prefix_id,
      prefix.code
    HAVING
      COUNT(*) >= 2
  ) AS prefix
    ON prefix.code = tail.code1
  OFFSET 0
) AS projected
GROUP BY
  owner,
  kept
HAVING
  MAX(ARRAY_SIZE(kept)) >= 2;
CREATE TABLE IDENTIFIER(_work || 'bitmaps') AS
SELECT
  *,
  block * (
    COALESCE((
      SELECT
        MAX(code)
      FROM IDENTIFIER(_work || 'codes')
    ), 0) + 1
  ) + code AS slot
FROM (
  SELECT
    *,
    DENSE_RANK() OVER (ORDER BY owner NULLS LAST, exponent NULLS LAST, part NULLS LAST) AS block
  FROM (
    SELECT
      owner,
      exponent,
      part,
      code,
      BIT_OR(CASE WHEN word = 0 THEN basket_bit ELSE 0 END) AS w0,
      BIT_OR(CASE WHEN word = 1 THEN basket_bit ELSE 0 END) AS w1,
      BIT_OR(CASE WHEN word = 2 THEN basket_bit ELSE 0 END) AS w2,
      BIT_OR(CASE WHEN word = 3 THEN basket_bit ELSE 0 END) AS w3
    FROM (
      SELECT
        owner,
        exponent,
        place DIV 252 AS part,
        place DIV 63 % 4 AS word,
        SHIFTLEFT(CAST(1 AS BIGINT), CAST(place % 63 AS INT)) AS basket_bit,
        EXPLODE(codes) AS code
      FROM (
        SELECT
          *,
          ROW_NUMBER() OVER (PARTITION BY owner, exponent ORDER BY NULL) - 1 AS place
        FROM (
          SELECT
            owner,
            codes,
            weight,
            CAST(_element0 AS INT) AS exponent
          FROM IDENTIFIER(_work || 'projected') AS basket
          LATERAL VIEW
          INLINE(
            ARRAYS_ZIP(
              IF((CAST(CEIL(LOG(2, weight + 1)) AS INT) - 0) * 1 > 0, SEQUENCE(0, CAST(CEIL(LOG(2, weight + 1)) AS INT) - INT(SIGN(1)), 1), ARRAY())
            )
          ) _zipped AS _element0
        ) AS powers
        WHERE
          (
            SHIFTRIGHT(weight, exponent)
          ) & 1 = 1
      ) AS placed
    ) AS bits
    GROUP BY
      owner,
      exponent,
      part,
      code
  ) AS packed
) AS numbered;
CREATE TABLE IDENTIFIER(_work || 'C3') AS
SELECT
  candidate.prefix_id,
  candidate.code,
  candidate.min_count,
  ARRAY(subset1.id, sibling_id) AS subset_ids,
  LEAST(upper_bound, subset1.support_count) AS upper_bound,
  CASE LEAST(upper_bound, subset1.support_count)
    WHEN subset1.support_count
    THEN subset1.id
    ELSE rarest_subset
  END AS rarest_subset,
  needs_count AND subset1.is_generator AS needs_count
FROM (
  SELECT
    p.id AS prefix_id,
    q.code,
    p.min_count,
    q.id AS sibling_id,
    p.subset_ids AS prefix_subsets,
    LEAST(p.support_count, q.support_count) AS upper_bound,
    CASE WHEN p.support_count <= q.support_count THEN p.id ELSE q.id END AS rarest_subset,
    p.is_generator AND q.is_generator AS needs_count
  FROM IDENTIFIER(_work || 'L2') AS p
  JOIN IDENTIFIER(_work || 'L2') AS q
    ON q.prefix_id = p.prefix_id AND p.code < q.code
) AS candidate
JOIN IDENTIFIER(_work || 'L2') AS subset1
  ON subset1.prefix_id = GET(prefix_subsets, INT(1) - 1)
  AND subset1.code = candidate.code;
CREATE TABLE IDENTIFIER(_work || 'L3') AS
SELECT
  CAST((
    0 + (
      SELECT
        COUNT(*)
      FROM IDENTIFIER(_work || 'L1')
    ) + (
      SELECT
        COUNT(*)
      FROM IDENTIFIER(_work || 'L2')
    )
  ) + place AS INT) AS id,
  frequent.prefix_id,
  frequent.code,
  last_item.segment_id,
  last_item.min_count,
  frequent.support_count,
  frequent.support_count  < upper_bound AS is_generator,
  CASE
    WHEN frequent.support_count < upper_bound
    THEN frequent.subset_ids
    ELSE ARRAY(rarest_subset)
  END AS subset_ids,
  (prefix.itemset_key ^ last_item.item_key) AS itemset_key,
  CONCAT(
    FILTER(prefix.item_ids, one -> one < last_item.item_id),
    ARRAY(last_item.item_id),
    FILTER(prefix.item_ids, one -> one > last_item.item_id)
  ) AS item_ids
FROM (
  SELECT
    *,
    ROW_NUMBER() OVER (ORDER BY prefix_id ASC NULLS LAST, code ASC NULLS LAST) AS place
  FROM (
    SELECT
      *
    FROM (
      SELECT
        candidate.*,
        CASE WHEN needs_count THEN counts.support_count ELSE upper_bound END AS support_count
      FROM IDENTIFIER(_work || 'C3') AS candidate
      LEFT JOIN (
        SELECT
          *
        FROM (
          SELECT
            candidate.prefix_id,
            candidate.code,
            CAST(SUM(
              SHIFTLEFT(
                CAST(CAST(BIT_COUNT(prefix.w0 & last_item.w0) AS INT) + CAST(BIT_COUNT(prefix.w1 & last_item.w1) AS INT) + CAST(BIT_COUNT(prefix.w2 & last_item.w2) AS INT) + CAST(BIT_COUNT(prefix.w3 & last_item.w3) AS INT) AS BIGINT),
                prefix.exponent
              )
            ) AS BIGINT) AS support_count
          FROM (
            SELECT
              itemset.id,
              base.*
            FROM IDENTIFIER(_work || 'bitmaps') AS base
            JOIN IDENTIFIER(_work || 'L2') AS itemset
              ON itemset.prefix_id = base.owner AND itemset.code = base.code
          ) AS prefix
          JOIN (
            SELECT
              prefix_id,
              code
            FROM IDENTIFIER(_work || 'C3') AS candidate
            WHERE
              needs_count
          ) AS candidate
            ON candidate.prefix_id = prefix.id
          JOIN IDENTIFIER(_work || 'bitmaps') AS last_item
            ON last_item.slot = prefix.block * (
              COALESCE((
                SELECT
                  MAX(code)
                FROM IDENTIFIER(_work || 'codes')
              ), 0) + 1
            ) + candidate.code
          GROUP BY
            candidate.prefix_id,
            candidate.code
        ) AS counted
        WHERE
          support_count >= 1
      ) AS counts
        ON counts.prefix_id = candidate.prefix_id AND counts.code = candidate.code
    ) AS counted
    WHERE
      support_count >= min_count
    LIMIT 20000001
  ) AS kept
) AS frequent
JOIN IDENTIFIER(_work || 'L2') AS prefix
  ON prefix.id = frequent.prefix_id
JOIN IDENTIFIER(_work || 'items') AS last_item
  ON last_item.code = frequent.code;
IF (
  0 + (
    SELECT
      COUNT(*)
    FROM IDENTIFIER(_work || 'L1')
  ) + (
    SELECT
      COUNT(*)
    FROM IDENTIFIER(_work || 'L2')
  ) + (
    SELECT
      COUNT(*)
    FROM IDENTIFIER(_work || 'L3')
  )
) > 20000000 THEN
    SET _failure = 'Pass 3 found over 20,000,000 itemsets. Raise --minsup, or set --max-len or --max-basket; keep only the non-redundant results with --condensed; or allow more with --max-itemsets.';
    LEAVE mining;
END IF;
IF (
  SELECT
    COUNT(*)
  FROM (
    SELECT DISTINCT
      itemset_key
    FROM (
      SELECT
        id AS itemset_id,
        segment_id,
        1 AS size,
        support_count,
        itemset_key,
        item_ids
      FROM IDENTIFIER(_work || 'L1') AS level
      UNION ALL
      SELECT
        id AS itemset_id,
        segment_id,
        2 AS size,
        support_count,
        itemset_key,
        item_ids
      FROM IDENTIFIER(_work || 'L2') AS level
      UNION ALL
      SELECT
        id AS itemset_id,
        segment_id,
        3 AS size,
        support_count,
        itemset_key,
        item_ids
      FROM IDENTIFIER(_work || 'L3') AS level
    ) AS itemset
  ) AS one
) < (
  0 + (
    SELECT
      COUNT(*)
    FROM IDENTIFIER(_work || 'L1')
  ) + (
    SELECT
      COUNT(*)
    FROM IDENTIFIER(_work || 'L2')
  ) + (
    SELECT
      COUNT(*)
    FROM IDENTIFIER(_work || 'L3')
  )
) THEN
    SET _failure = 'By a rare chance, two itemsets have the same key. Change --minsup a little.';
    LEAVE mining;
END IF;
-- ==== Rules ==================================================================
IF (
  0 + COALESCE(
    (
      SELECT
        COUNT(*)
      FROM (
        SELECT
          segment_id
        FROM (
          SELECT
            id_base + (
              SHIFTLEFT(CAST(1 AS BIGINT), CAST(place AS INT))
            ) AS rule_id,
            itemset_id,
            subset_id AS antecedent_id,
            item_id AS consequent_id,
            segment_id,
            size - 1 AS antecedent_size,
            1 AS consequent_size,
            support_count,
            subset_count AS antecedent_support_count,
            item_count AS consequent_support_count,
            baskets,
            CAST(place AS INT) AS place,
            item_key AS moved_key,
            SHIFTLEFT(CAST(1 AS BIGINT), CAST(place AS INT)) AS place_bits,
            1 AS moved_size,
            (itemset_key ^ item_key) AS antecedent_key,
            item_key AS consequent_key,
            ceiling_count
          FROM (
            SELECT
              link.*,
              subset.itemset_id AS subset_id,
              subset.support_count AS subset_count
            FROM (
              SELECT
                link.*,
                item.itemset_key AS item_key,
                item.support_count AS item_count,
                (link.itemset_key ^ item.itemset_key) AS subset_key
              FROM (
                SELECT
                  itemset.*,
                  _element0 AS item_id,
                  _element1 AS place
                FROM (
                  SELECT
                    itemset.*,
                    segments.baskets,
                    CASE size
                      WHEN 2
                      THEN (
                        0 + (
                          SELECT
                            COUNT(*)
                          FROM IDENTIFIER(_work || 'L1')
                        ) * 0
                      ) + CAST(itemset.itemset_id - 1 - (
                        0 + (
                          SELECT
                            COUNT(*)
                          FROM IDENTIFIER(_work || 'L1')
                        )
                      ) AS BIGINT) * 2
                      WHEN 3
                      THEN (
                        0 + (
                          SELECT
                            COUNT(*)
                          FROM IDENTIFIER(_work || 'L1')
                        ) * 0 + (
                          SELECT
                            COUNT(*)
                          FROM IDENTIFIER(_work || 'L2')
                        ) * 2
                      ) + CAST(itemset.itemset_id - 1 - (
                        0 + (
                          SELECT
                            COUNT(*)
                          FROM IDENTIFIER(_work || 'L1')
                        ) + (
                          SELECT
                            COUNT(*)
                          FROM IDENTIFIER(_work || 'L2')
                        )
                      ) AS BIGINT) * 6
                    END AS id_base,
                    CAST(LEAST(baskets, CAST(support_count AS BIGINT) * 5 DIV 4) AS BIGINT) AS ceiling_count
                  FROM (
                    SELECT
                      id AS itemset_id,
                      segment_id,
                      2 AS size,
                      support_count,
                      itemset_key,
                      item_ids
                    FROM IDENTIFIER(_work || 'L2') AS level
                    UNION ALL
                    SELECT
                      id AS itemset_id,
                      segment_id,
                      3 AS size,
                      support_count,
                      itemset_key,
                      item_ids
                    FROM IDENTIFIER(_work || 'L3') AS level
                  ) AS itemset
                  JOIN IDENTIFIER(_work || 'segments') AS segments
                    ON segments.segment_id = itemset.segment_id
                ) AS itemset
                LATERAL VIEW
                INLINE(
                  ARRAYS_ZIP(item_ids, IF((size - 0) * 1 > 0, SEQUENCE(0, size - INT(SIGN(1)), 1), ARRAY()))
                ) _zipped AS _element0, _element1
                WHERE
                  size > 1
              ) AS link
              JOIN (
                SELECT
                  id AS itemset_id,
                  segment_id,
                  1 AS size,
                  support_count,
                  itemset_key,
                  item_ids
                FROM IDENTIFIER(_work || 'L1') AS level
              ) AS item
                ON item.itemset_id = link.item_id
            ) AS link
            JOIN (
              SELECT
                id AS itemset_id,
                segment_id,
                1 AS size,
                support_count,
                itemset_key,
                item_ids
              FROM IDENTIFIER(_work || 'L1') AS level
              UNION ALL
              SELECT
                id AS itemset_id,
                segment_id,
                2 AS size,
                support_count,
                itemset_key,
                item_ids
              FROM IDENTIFIER(_work || 'L2') AS level
            ) AS subset
              ON subset.itemset_key = subset_key
          ) AS link
          WHERE
            subset_count <= ceiling_count
        ) AS rule
        LIMIT 100000001
      ) AS f
    ),
    0
  )
) > 100000000 THEN
    SET _failure = 'There are over 100,000,000 rules. Raise --minsup or --minconf, or set --max-consequent, --max-len or --no-rules; keep only the non-redundant results with --condensed; or allow more with --max-rules.';
    LEAVE mining;
END IF;
CREATE TABLE IDENTIFIER(_work || 'rules1') AS
SELECT
  id_base + (
    SHIFTLEFT(CAST(1 AS BIGINT), CAST(place AS INT))
  ) AS rule_id,
  itemset_id,
  subset_id AS antecedent_id,
  item_id AS consequent_id,
  segment_id,
  size - 1 AS antecedent_size,
  1 AS consequent_size,
  support_count,
  subset_count AS antecedent_support_count,
  item_count AS consequent_support_count,
  baskets,
  CAST(place AS INT) AS place,
  item_key AS moved_key,
  SHIFTLEFT(CAST(1 AS BIGINT), CAST(place AS INT)) AS place_bits,
  1 AS moved_size,
  (itemset_key ^ item_key) AS antecedent_key,
  item_key AS consequent_key,
  ceiling_count
FROM (
  SELECT
    link.*,
    subset.itemset_id AS subset_id,
    subset.support_count AS subset_count
  FROM (
    SELECT
      link.*,
      item.itemset_key AS item_key,
      item.support_count AS item_count,
      (link.itemset_key ^ item.itemset_key) AS subset_key
    FROM (
      SELECT
        itemset.*,
        _element0 AS item_id,
        _element1 AS place
      FROM (
        SELECT
          itemset.*,
          segments.baskets,
          CASE size
            WHEN 2
            THEN (
              0 + (
                SELECT
                  COUNT(*)
                FROM IDENTIFIER(_work || 'L1')
              ) * 0
            ) + CAST(itemset.itemset_id - 1 - (
              0 + (
                SELECT
                  COUNT(*)
                FROM IDENTIFIER(_work || 'L1')
              )
            ) AS BIGINT) * 2
            WHEN 3
            THEN (
              0 + (
                SELECT
                  COUNT(*)
                FROM IDENTIFIER(_work || 'L1')
              ) * 0 + (
                SELECT
                  COUNT(*)
                FROM IDENTIFIER(_work || 'L2')
              ) * 2
            ) + CAST(itemset.itemset_id - 1 - (
              0 + (
                SELECT
                  COUNT(*)
                FROM IDENTIFIER(_work || 'L1')
              ) + (
                SELECT
                  COUNT(*)
                FROM IDENTIFIER(_work || 'L2')
              )
            ) AS BIGINT) * 6
          END AS id_base,
          CAST(LEAST(baskets, CAST(support_count AS BIGINT) * 5 DIV 4) AS BIGINT) AS ceiling_count
        FROM (
          SELECT
            id AS itemset_id,
            segment_id,
            2 AS size,
            support_count,
            itemset_key,
            item_ids
          FROM IDENTIFIER(_work || 'L2') AS level
          UNION ALL
          SELECT
            id AS itemset_id,
            segment_id,
            3 AS size,
            support_count,
            itemset_key,
            item_ids
          FROM IDENTIFIER(_work || 'L3') AS level
        ) AS itemset
        JOIN IDENTIFIER(_work || 'segments') AS segments
          ON segments.segment_id = itemset.segment_id
      ) AS itemset
      LATERAL VIEW
      INLINE(
        ARRAYS_ZIP(item_ids, IF((size - 0) * 1 > 0, SEQUENCE(0, size - INT(SIGN(1)), 1), ARRAY()))
      ) _zipped AS _element0, _element1
      WHERE
        size > 1
    ) AS link
    JOIN (
      SELECT
        id AS itemset_id,
        segment_id,
        1 AS size,
        support_count,
        itemset_key,
        item_ids
      FROM IDENTIFIER(_work || 'L1') AS level
    ) AS item
      ON item.itemset_id = link.item_id
  ) AS link
  JOIN (
    SELECT
      id AS itemset_id,
      segment_id,
      1 AS size,
      support_count,
      itemset_key,
      item_ids
    FROM IDENTIFIER(_work || 'L1') AS level
    UNION ALL
    SELECT
      id AS itemset_id,
      segment_id,
      2 AS size,
      support_count,
      itemset_key,
      item_ids
    FROM IDENTIFIER(_work || 'L2') AS level
  ) AS subset
    ON subset.itemset_key = subset_key
) AS link
WHERE
  subset_count <= ceiling_count;
IF (
  0 + (
    0 + (
      SELECT
        COUNT(*)
      FROM IDENTIFIER(_work || 'rules1')
    )
  ) + COALESCE(
    (
      SELECT
        COUNT(*)
      FROM (
        SELECT
          segment_id
        FROM (
          SELECT
            parent.rule_id + move.place_bits AS rule_id,
            move.itemset_id,
            antecedent.itemset_id AS antecedent_id,
            consequent.itemset_id AS consequent_id,
            move.segment_id,
            antecedent.size AS antecedent_size,
            consequent.size AS consequent_size,
            move.support_count,
            antecedent.support_count AS antecedent_support_count,
            consequent.support_count AS consequent_support_count,
            move.baskets,
            move.place,
            (parent.moved_key ^ move.moved_key) AS moved_key
          FROM IDENTIFIER(_work || 'rules1') AS parent
          JOIN IDENTIFIER(_work || 'rules1') AS move
            ON move.itemset_id = parent.itemset_id AND move.place > parent.place
          JOIN (
            SELECT
              id AS itemset_id,
              segment_id,
              1 AS size,
              support_count,
              itemset_key,
              item_ids
            FROM IDENTIFIER(_work || 'L1') AS level
          ) AS antecedent
            ON antecedent.itemset_key = (move.antecedent_key ^ parent.moved_key)
          JOIN (
            SELECT
              id AS itemset_id,
              segment_id,
              2 AS size,
              support_count,
              itemset_key,
              item_ids
            FROM IDENTIFIER(_work || 'L2') AS level
          ) AS consequent
            ON consequent.itemset_key = (move.consequent_key ^ parent.moved_key)
          WHERE
            antecedent.support_count <= move.ceiling_count
        ) AS rule
        LIMIT 100000001
      ) AS f
    ),
    0
  )
) > 100000000 THEN
    SET _failure = 'There are over 100,000,000 rules. Raise --minsup or --minconf, or set --max-consequent, --max-len or --no-rules; keep only the non-redundant results with --condensed; or allow more with --max-rules.';
    LEAVE mining;
END IF;
CREATE TABLE IDENTIFIER(_work || 'rules2') AS
SELECT
  parent.rule_id + move.place_bits AS rule_id,
  move.itemset_id,
  antecedent.itemset_id AS antecedent_id,
  consequent.itemset_id AS consequent_id,
  move.segment_id,
  antecedent.size AS antecedent_size,
  consequent.size AS consequent_size,
  move.support_count,
  antecedent.support_count AS antecedent_support_count,
  consequent.support_count AS consequent_support_count,
  move.baskets,
  move.place,
  (parent.moved_key ^ move.moved_key) AS moved_key
FROM IDENTIFIER(_work || 'rules1') AS parent
JOIN IDENTIFIER(_work || 'rules1') AS move
  ON move.itemset_id = parent.itemset_id AND move.place > parent.place
JOIN (
  SELECT
    id AS itemset_id,
    segment_id,
    1 AS size,
    support_count,
    itemset_key,
    item_ids
  FROM IDENTIFIER(_work || 'L1') AS level
) AS antecedent
  ON antecedent.itemset_key = (move.antecedent_key ^ parent.moved_key)
JOIN (
  SELECT
    id AS itemset_id,
    segment_id,
    2 AS size,
    support_count,
    itemset_key,
    item_ids
  FROM IDENTIFIER(_work || 'L2') AS level
) AS consequent
  ON consequent.itemset_key = (move.consequent_key ^ parent.moved_key)
WHERE
  antecedent.support_count <= move.ceiling_count;
SELECT
  GET(l, INT(1) - 1) AS c0,
  GET(l, INT(i) - 1) AS c1,
  GET(l, INT((i + 2)) - 1) AS c2,
  SLICE(l, i, ARRAY_SIZE(l)) AS c3,
  SLICE(l, (i + 2), ARRAY_SIZE(l)) AS c4,
  SLICE(l, 1, GREATEST(i - 1 + 1, 0)) AS c5,
  ARRAY_SIZE(l) AS c6,
  SORT_ARRAY(l) AS c7,
  IF((i - 0) * 1 > 0, SEQUENCE(0, i - INT(SIGN(1)), 1), ARRAY()) AS c8,
  IF((i - i) * 1 > 0, SEQUENCE(i, i - INT(SIGN(1)), 1), ARRAY()) AS c9,
  IF((0 - i) * (-1) > 0, SEQUENCE(i, 0 - INT(SIGN((-1))), (-1)), ARRAY()) AS c10,
  IF((1 - i) * 1 > 0, SEQUENCE(i, 1 - INT(SIGN(1)), 1), ARRAY()) AS c11,
  ARRAYS_OVERLAP(l, ARRAY(5, 1)) AS c12,
  ARRAY_CONTAINS(l, 5) AS c13,
  AGGREGATE(l, 0D, (_total, _one) -> _total + _one) AS c14,
  AGGREGATE(ARRAY(5, n), 0L, (_total, _one) -> _total ^ _one) AS c15,
  FILTER(l, x -> x > 1) AS c16,
  TRANSFORM(l, x -> x * i) AS c17,
  AGGREGATE(l, 0, (total, x) -> total * 10 + x) AS c18,
  n DIV i AS c19,
  n / i AS c20,
  CAST(n AS DECIMAL(38, 0)) * 4611686018427387905 DIV 7 AS c21,
  BIT_COUNT(n) AS c22,
  (n ^ (SHIFTLEFT(i, 3))) AS c23,
  SHIFTRIGHT(n, 1) AS c24,
  HEX(n) AS c25,
  CAST(CONV('fa', 16, 10) AS BIGINT) AS c26,
  EXP(n * 1e3) AS c27,
  FLOOR(
    (((i + 3e0) + 7.5) * LN((i + 3e0) + 8) - ((i + 3e0) + 8) + 0.9189385332046728 + 1 / (12 * ((i + 3e0) + 8))
        - 1 / (360 * POWER((i + 3e0) + 8, 3)) + 1 / (1260 * POWER((i + 3e0) + 8, 5)) - 1 / (1680 * POWER((i + 3e0) + 8, 7))
        - LN(((i + 3e0) + 0) * ((i + 3e0) + 1) * ((i + 3e0) + 2) * ((i + 3e0) + 3) * ((i + 3e0) + 4) * ((i + 3e0) + 5) * ((i + 3e0) + 6) * ((i + 3e0) + 7))) * 1e9
  ) AS c28,
  LOG(2, i * 4e0) AS c29,
  CAST(i > 1 AS DOUBLE) AS c30,
  gap IS NOT DISTINCT FROM hole AS c31,
  gap IS NOT DISTINCT FROM i AS c32,
  ARRAY_JOIN(CAST(l AS ARRAY<STRING>), ', ') AS c33,
  'O\'Brien\\ $\u007bjava.home} %s {0}\n$select$' AS c34
FROM (
  SELECT
    ARRAY(3, 1, 2) AS l,
    2 AS i,
    CAST(-7 AS BIGINT) AS n,
    CAST(NULL AS INT) AS gap,
    CAST(NULL AS INT) AS hole
) AS one;
SELECT
  _element0 AS a,
  _element1 + i AS b
FROM (
  SELECT
    ARRAY(3, 1, 2) AS l,
    2 AS i,
    CAST(-7 AS BIGINT) AS n,
    CAST(NULL AS INT) AS gap,
    CAST(NULL AS INT) AS hole
) AS one
LATERAL VIEW
INLINE(ARRAYS_ZIP(l, ARRAY(4, 5, 6))) _zipped AS _element0, _element1;
SELECT
  SORT_ARRAY(COLLECT_LIST(IF(b IS NULL, NULL, NAMED_STRUCT('place', STRUCT(a), 'value', b)))).value,
  SORT_ARRAY(ARRAY_DISTINCT(COLLECT_LIST(CASE WHEN a > 1 THEN b END)))
FROM (
  SELECT
    _element0 AS a,
    _element1 AS b
  FROM (
    SELECT
      ARRAY(3, 1, 2) AS l,
      2 AS i,
      CAST(-7 AS BIGINT) AS n,
      CAST(NULL AS INT) AS gap,
      CAST(NULL AS INT) AS hole
  ) AS one
  LATERAL VIEW
  INLINE(ARRAYS_ZIP(l, ARRAY(4, 5, 6))) _zipped AS _element0, _element1
) AS pairs;
