-- ==== Pass 3 =================================================================
CREATE TEMP TABLE "pg_temp"."_armine_work_projected" AS
SELECT
  owner,
  kept AS codes,
  CAST(SUM(weight) AS BIGINT) AS weight
FROM (
  SELECT
    prefix.id AS owner,
    weight,
    ARRAY(SELECT code FROM (SELECT UNNEST((codes)[i + 1:])) AS _each (code) WHERE (code = ANY(partners))) AS kept
  FROM (
    WITH basket AS (
      SELECT
        *
      FROM "pg_temp"."_armine_work_lists" AS basket
    )
    SELECT
      *,
      (codes)[i] AS code1
    FROM (
      SELECT
        *,
        UNNEST(ARRAY(SELECT GENERATE_SERIES(1, (CARDINALITY(codes) - 1) - SIGN(1)::INT, 1))) AS i
      FROM basket
    ) AS places
  ) AS tail
  JOIN (
    SELECT
      prefix.id,
      prefix.prefix_id,
      prefix.code,
      ARRAY_AGG(child.code) AS partners
    FROM "pg_temp"."_armine_work_L1" AS prefix
    JOIN "pg_temp"."_armine_work_L2" AS child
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
  MAX(CARDINALITY(kept)) >= 2;
ANALYZE "pg_temp"."_armine_work_projected";
TRUNCATE "pg_temp"."_armine_work_lists";
DROP TABLE "pg_temp"."_armine_work_lists";
CREATE TEMP TABLE "pg_temp"."_armine_work_bitmaps" AS
SELECT
  *,
  block * (
    COALESCE((
      SELECT
        MAX(code)
      FROM "pg_temp"."_armine_work_codes"
    ), 0) + 1
  ) + code AS slot
FROM (
  SELECT
    *,
    DENSE_RANK() OVER (ORDER BY owner, exponent, part) AS block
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
        ((place - place % 252) / 252) AS part,
        ((place - place % 63) / 63) % 4 AS word,
        CAST(1 AS BIGINT) << CAST(CAST(place % 63 AS INT) AS INT) AS basket_bit,
        UNNEST(codes) AS code
      FROM (
        SELECT
          *,
          ROW_NUMBER() OVER (PARTITION BY owner, exponent) - 1 AS place
        FROM (
          SELECT
            owner,
            codes,
            weight,
            CAST(UNNEST(ARRAY(SELECT GENERATE_SERIES(0, CAST(CEIL((LN((weight + 1)) / LN(2::FLOAT8))) AS INT) - SIGN(1)::INT, 1))) AS INT) AS exponent
          FROM "pg_temp"."_armine_work_projected" AS basket
        ) AS powers
        WHERE
          (
            weight >> CAST(exponent AS INT)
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
ANALYZE "pg_temp"."_armine_work_bitmaps";
TRUNCATE "pg_temp"."_armine_work_projected";
DROP TABLE "pg_temp"."_armine_work_projected";
CREATE TEMP TABLE "pg_temp"."_armine_work_C3" AS
SELECT
  candidate.prefix_id,
  candidate.code,
  candidate.min_count,
  ARRAY[subset1.id, sibling_id] AS subset_ids,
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
  FROM "pg_temp"."_armine_work_L2" AS p
  JOIN "pg_temp"."_armine_work_L2" AS q
    ON q.prefix_id = p.prefix_id AND p.code < q.code
) AS candidate
JOIN "pg_temp"."_armine_work_L2" AS subset1
  ON subset1.prefix_id * 2147483648 + subset1.code = (prefix_subsets)[1] * 2147483648 + candidate.code;
ANALYZE "pg_temp"."_armine_work_C3";
CREATE TEMP TABLE "pg_temp"."_armine_work_L3" AS
SELECT
  CAST((
    0 + (
      SELECT
        COUNT(*)
      FROM "pg_temp"."_armine_work_L1"
    ) + (
      SELECT
        COUNT(*)
      FROM "pg_temp"."_armine_work_L2"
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
    ELSE ARRAY[rarest_subset]
  END AS subset_ids,
  (prefix.itemset_key # last_item.item_key) AS itemset_key,
  ARRAY_CAT(ARRAY(SELECT one FROM (SELECT UNNEST(prefix.item_ids)) AS _each (one) WHERE one < last_item.item_id), ARRAY_CAT(
    ARRAY[last_item.item_id],
    ARRAY(SELECT one FROM (SELECT UNNEST(prefix.item_ids)) AS _each (one) WHERE one > last_item.item_id)
  )) AS item_ids
FROM (
  SELECT
    *,
    ROW_NUMBER() OVER (ORDER BY prefix_id ASC, code ASC) AS place
  FROM (
    SELECT
      *
    FROM (
      SELECT
        candidate.*,
        CASE WHEN needs_count THEN counts.support_count ELSE upper_bound END AS support_count
      FROM "pg_temp"."_armine_work_C3" AS candidate
      LEFT JOIN (
        SELECT
          *
        FROM (
          SELECT
            candidate.prefix_id,
            candidate.code,
            CAST(SUM(
              CAST(CAST(BIT_COUNT(CAST((prefix.w0 & last_item.w0) AS BIT(64))) AS INT) + CAST(BIT_COUNT(CAST((prefix.w1 & last_item.w1) AS BIT(64))) AS INT) + CAST(BIT_COUNT(CAST((prefix.w2 & last_item.w2) AS BIT(64))) AS INT) + CAST(BIT_COUNT(CAST((prefix.w3 & last_item.w3) AS BIT(64))) AS INT) AS BIGINT) << CAST(prefix.exponent AS INT)
            ) AS BIGINT) AS support_count
          FROM (
            SELECT
              itemset.id,
              base.*
            FROM "pg_temp"."_armine_work_bitmaps" AS base
            JOIN "pg_temp"."_armine_work_L2" AS itemset
              ON itemset.prefix_id = base.owner AND itemset.code = base.code
          ) AS prefix
          JOIN (
            SELECT
              prefix_id,
              code
            FROM "pg_temp"."_armine_work_C3" AS candidate
            WHERE
              needs_count
          ) AS candidate
            ON candidate.prefix_id = prefix.id
          JOIN "pg_temp"."_armine_work_bitmaps" AS last_item
            ON last_item.slot = prefix.block * (
              COALESCE((
                SELECT
                  MAX(code)
                FROM "pg_temp"."_armine_work_codes"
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
JOIN "pg_temp"."_armine_work_L2" AS prefix
  ON prefix.id = frequent.prefix_id
JOIN "pg_temp"."_armine_work_items" AS last_item
  ON last_item.code = frequent.code;
ANALYZE "pg_temp"."_armine_work_L3";
IF (
  0 + (
    SELECT
      COUNT(*)
    FROM "pg_temp"."_armine_work_L1"
  ) + (
    SELECT
      COUNT(*)
    FROM "pg_temp"."_armine_work_L2"
  ) + (
    SELECT
      COUNT(*)
    FROM "pg_temp"."_armine_work_L3"
  )
) > 20000000 THEN
    RAISE EXCEPTION '%', 'Pass 3 found over 20,000,000 itemsets. Raise --minsup, or set --max-len or --max-basket; keep only the non-redundant results with --condensed; or allow more with --max-itemsets.';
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
      FROM "pg_temp"."_armine_work_L1" AS level
      UNION ALL
      SELECT
        id AS itemset_id,
        segment_id,
        2 AS size,
        support_count,
        itemset_key,
        item_ids
      FROM "pg_temp"."_armine_work_L2" AS level
      UNION ALL
      SELECT
        id AS itemset_id,
        segment_id,
        3 AS size,
        support_count,
        itemset_key,
        item_ids
      FROM "pg_temp"."_armine_work_L3" AS level
    ) AS itemset
  ) AS one
) < (
  0 + (
    SELECT
      COUNT(*)
    FROM "pg_temp"."_armine_work_L1"
  ) + (
    SELECT
      COUNT(*)
    FROM "pg_temp"."_armine_work_L2"
  ) + (
    SELECT
      COUNT(*)
    FROM "pg_temp"."_armine_work_L3"
  )
) THEN
    RAISE EXCEPTION '%', 'By a rare chance, two itemsets have the same key. Change --minsup a little.';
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
              CAST(1 AS BIGINT) << CAST(CAST(place AS INT) AS INT)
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
            CAST(1 AS BIGINT) << CAST(CAST(place AS INT) AS INT) AS place_bits,
            1 AS moved_size,
            (itemset_key # item_key) AS antecedent_key,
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
                (link.itemset_key # item.itemset_key) AS subset_key
              FROM (
                SELECT
                  itemset.*,
                  UNNEST(item_ids) AS item_id,
                  UNNEST(ARRAY(SELECT GENERATE_SERIES(0, size - SIGN(1)::INT, 1))) AS place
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
                          FROM "pg_temp"."_armine_work_L1"
                        ) * 0
                      ) + CAST(itemset.itemset_id - 1 - (
                        0 + (
                          SELECT
                            COUNT(*)
                          FROM "pg_temp"."_armine_work_L1"
                        )
                      ) AS BIGINT) * 2
                      WHEN 3
                      THEN (
                        0 + (
                          SELECT
                            COUNT(*)
                          FROM "pg_temp"."_armine_work_L1"
                        ) * 0 + (
                          SELECT
                            COUNT(*)
                          FROM "pg_temp"."_armine_work_L2"
                        ) * 2
                      ) + CAST(itemset.itemset_id - 1 - (
                        0 + (
                          SELECT
                            COUNT(*)
                          FROM "pg_temp"."_armine_work_L1"
                        ) + (
                          SELECT
                            COUNT(*)
                          FROM "pg_temp"."_armine_work_L2"
                        )
                      ) AS BIGINT) * 6
                    END AS id_base,
                    CAST(LEAST(
                      baskets,
                      (((CAST(support_count AS BIGINT) * 5) - (CAST(support_count AS BIGINT) * 5) % 4) / 4)
                    ) AS BIGINT) AS ceiling_count
                  FROM (
                    SELECT
                      id AS itemset_id,
                      segment_id,
                      2 AS size,
                      support_count,
                      itemset_key,
                      item_ids
                    FROM "pg_temp"."_armine_work_L2" AS level
                    UNION ALL
                    SELECT
                      id AS itemset_id,
                      segment_id,
                      3 AS size,
                      support_count,
                      itemset_key,
                      item_ids
                    FROM "pg_temp"."_armine_work_L3" AS level
                  ) AS itemset
                  JOIN "pg_temp"."_armine_work_segments" AS segments
                    ON segments.segment_id = itemset.segment_id
                ) AS itemset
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
                FROM "pg_temp"."_armine_work_L1" AS level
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
              FROM "pg_temp"."_armine_work_L1" AS level
              UNION ALL
              SELECT
                id AS itemset_id,
                segment_id,
                2 AS size,
                support_count,
                itemset_key,
                item_ids
              FROM "pg_temp"."_armine_work_L2" AS level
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
    RAISE EXCEPTION '%', 'There are over 100,000,000 rules. Raise --minsup or --minconf, or set --max-consequent, --max-len or --no-rules; keep only the non-redundant results with --condensed; or allow more with --max-rules.';
END IF;
CREATE TEMP TABLE "pg_temp"."_armine_work_rules1" AS
SELECT
  id_base + (
    CAST(1 AS BIGINT) << CAST(CAST(place AS INT) AS INT)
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
  CAST(1 AS BIGINT) << CAST(CAST(place AS INT) AS INT) AS place_bits,
  1 AS moved_size,
  (itemset_key # item_key) AS antecedent_key,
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
      (link.itemset_key # item.itemset_key) AS subset_key
    FROM (
      SELECT
        itemset.*,
        UNNEST(item_ids) AS item_id,
        UNNEST(ARRAY(SELECT GENERATE_SERIES(0, size - SIGN(1)::INT, 1))) AS place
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
                FROM "pg_temp"."_armine_work_L1"
              ) * 0
            ) + CAST(itemset.itemset_id - 1 - (
              0 + (
                SELECT
                  COUNT(*)
                FROM "pg_temp"."_armine_work_L1"
              )
            ) AS BIGINT) * 2
            WHEN 3
            THEN (
              0 + (
                SELECT
                  COUNT(*)
                FROM "pg_temp"."_armine_work_L1"
              ) * 0 + (
                SELECT
                  COUNT(*)
                FROM "pg_temp"."_armine_work_L2"
              ) * 2
            ) + CAST(itemset.itemset_id - 1 - (
              0 + (
                SELECT
                  COUNT(*)
                FROM "pg_temp"."_armine_work_L1"
              ) + (
                SELECT
                  COUNT(*)
                FROM "pg_temp"."_armine_work_L2"
              )
            ) AS BIGINT) * 6
          END AS id_base,
          CAST(LEAST(
            baskets,
            (((CAST(support_count AS BIGINT) * 5) - (CAST(support_count AS BIGINT) * 5) % 4) / 4)
          ) AS BIGINT) AS ceiling_count
        FROM (
          SELECT
            id AS itemset_id,
            segment_id,
            2 AS size,
            support_count,
            itemset_key,
            item_ids
          FROM "pg_temp"."_armine_work_L2" AS level
          UNION ALL
          SELECT
            id AS itemset_id,
            segment_id,
            3 AS size,
            support_count,
            itemset_key,
            item_ids
          FROM "pg_temp"."_armine_work_L3" AS level
        ) AS itemset
        JOIN "pg_temp"."_armine_work_segments" AS segments
          ON segments.segment_id = itemset.segment_id
      ) AS itemset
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
      FROM "pg_temp"."_armine_work_L1" AS level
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
    FROM "pg_temp"."_armine_work_L1" AS level
    UNION ALL
    SELECT
      id AS itemset_id,
      segment_id,
      2 AS size,
      support_count,
      itemset_key,
      item_ids
    FROM "pg_temp"."_armine_work_L2" AS level
  ) AS subset
    ON subset.itemset_key = subset_key
) AS link
WHERE
  subset_count <= ceiling_count;
ANALYZE "pg_temp"."_armine_work_rules1";
IF (
  0 + (
    0 + (
      SELECT
        COUNT(*)
      FROM "pg_temp"."_armine_work_rules1"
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
            (parent.moved_key # move.moved_key) AS moved_key
          FROM "pg_temp"."_armine_work_rules1" AS parent
          JOIN "pg_temp"."_armine_work_rules1" AS move
            ON move.itemset_id = parent.itemset_id AND move.place > parent.place
          JOIN (
            SELECT
              id AS itemset_id,
              segment_id,
              1 AS size,
              support_count,
              itemset_key,
              item_ids
            FROM "pg_temp"."_armine_work_L1" AS level
          ) AS antecedent
            ON antecedent.itemset_key = (move.antecedent_key # parent.moved_key)
          JOIN (
            SELECT
              id AS itemset_id,
              segment_id,
              2 AS size,
              support_count,
              itemset_key,
              item_ids
            FROM "pg_temp"."_armine_work_L2" AS level
          ) AS consequent
            ON consequent.itemset_key = (move.consequent_key # parent.moved_key)
          WHERE
            antecedent.support_count <= move.ceiling_count
        ) AS rule
        LIMIT 100000001
      ) AS f
    ),
    0
  )
) > 100000000 THEN
    RAISE EXCEPTION '%', 'There are over 100,000,000 rules. Raise --minsup or --minconf, or set --max-consequent, --max-len or --no-rules; keep only the non-redundant results with --condensed; or allow more with --max-rules.';
END IF;
CREATE TEMP TABLE "pg_temp"."_armine_work_rules2" AS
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
  (parent.moved_key # move.moved_key) AS moved_key
FROM "pg_temp"."_armine_work_rules1" AS parent
JOIN "pg_temp"."_armine_work_rules1" AS move
  ON move.itemset_id = parent.itemset_id AND move.place > parent.place
JOIN (
  SELECT
    id AS itemset_id,
    segment_id,
    1 AS size,
    support_count,
    itemset_key,
    item_ids
  FROM "pg_temp"."_armine_work_L1" AS level
) AS antecedent
  ON antecedent.itemset_key = (move.antecedent_key # parent.moved_key)
JOIN (
  SELECT
    id AS itemset_id,
    segment_id,
    2 AS size,
    support_count,
    itemset_key,
    item_ids
  FROM "pg_temp"."_armine_work_L2" AS level
) AS consequent
  ON consequent.itemset_key = (move.consequent_key # parent.moved_key)
WHERE
  antecedent.support_count <= move.ceiling_count;
ANALYZE "pg_temp"."_armine_work_rules2";
SELECT
  (l)[1] AS c0,
  (l)[i] AS c1,
  (l)[i + 2] AS c2,
  (l)[i:] AS c3,
  (l)[i + 2:] AS c4,
  (l)[1:i] AS c5,
  CARDINALITY(l) AS c6,
  ARRAY(SELECT UNNEST(l) ORDER BY 1) AS c7,
  ARRAY(SELECT GENERATE_SERIES(0, i - SIGN(1)::INT, 1)) AS c8,
  ARRAY(SELECT GENERATE_SERIES(i, i - SIGN(1)::INT, 1)) AS c9,
  ARRAY(SELECT GENERATE_SERIES(i, 0 - SIGN((-1))::INT, (-1))) AS c10,
  ARRAY(SELECT GENERATE_SERIES(i, 1 - SIGN(1)::INT, 1)) AS c11,
  (l && ARRAY[5, 1]) AS c12,
  (5 = ANY(l)) AS c13,
  (SELECT SUM(_one) FROM (SELECT UNNEST(l)) AS _each (_one)) AS c14,
  (SELECT BIT_XOR(_one) FROM (SELECT UNNEST(ARRAY[5, n])) AS _each (_one)) AS c15,
  ARRAY(SELECT x FROM (SELECT UNNEST(l)) AS _each (x) WHERE x > 1) AS c16,
  ARRAY(SELECT x * i FROM (SELECT UNNEST(l)) AS _each (x)) AS c17,
  (WITH RECURSIVE _list (_all) AS MATERIALIZED (SELECT l),
      _fold (_done, total) AS (SELECT 0, 0
      UNION ALL SELECT _done + 1, total * 10 + x
      FROM _fold, _list, LATERAL (SELECT _all[_done + 1]) AS _each (x)
      WHERE _done < CARDINALITY(_all))
  SELECT total FROM _fold ORDER BY _done DESC LIMIT 1) AS c18,
  ((n - n % i) / i) AS c19,
  CAST(n AS DOUBLE PRECISION) / i AS c20,
  (((CAST(n AS DECIMAL) * 4611686018427387905) - (CAST(n AS DECIMAL) * 4611686018427387905) % 7) / 7) AS c21,
  BIT_COUNT(CAST(n AS BIT(64))) AS c22,
  (n # (i << CAST(3 AS INT))) AS c23,
  n >> CAST(1 AS INT) AS c24,
  UPPER(TO_HEX(n)) AS c25,
  ('x' || LPAD('fa', 16, '0'))::BIT(64)::BIGINT AS c26,
  (SELECT CASE WHEN _power < -690 THEN 0 ELSE EXP(_power) END
  FROM (SELECT CAST((n * 1e3::FLOAT8) AS DOUBLE PRECISION) OFFSET 0) AS _once (_power)) AS c27,
  FLOOR(
    (((i + 3e0::FLOAT8) + 7.5) * LN((i + 3e0::FLOAT8) + 8) - ((i + 3e0::FLOAT8) + 8) + 0.9189385332046728 + 1 / (12 * ((i + 3e0::FLOAT8) + 8))
        - 1 / (360 * POWER((i + 3e0::FLOAT8) + 8, 3)) + 1 / (1260 * POWER((i + 3e0::FLOAT8) + 8, 5)) - 1 / (1680 * POWER((i + 3e0::FLOAT8) + 8, 7))
        - LN(((i + 3e0::FLOAT8) + 0) * ((i + 3e0::FLOAT8) + 1) * ((i + 3e0::FLOAT8) + 2) * ((i + 3e0::FLOAT8) + 3) * ((i + 3e0::FLOAT8) + 4) * ((i + 3e0::FLOAT8) + 5) * ((i + 3e0::FLOAT8) + 6) * ((i + 3e0::FLOAT8) + 7))) * 1e9::FLOAT8
  ) AS c28,
  (LN((i * 4e0::FLOAT8)) / LN(2::FLOAT8)) AS c29,
  CAST(CAST(i > 1 AS INT) AS DOUBLE PRECISION) AS c30,
  ARRAY[gap] = ARRAY[hole] AS c31,
  ARRAY[gap] = ARRAY[i] AS c32,
  ARRAY_TO_STRING(l, ', ') AS c33,
  E'O''Brien\\ ${java.home} %s {0}
$select$' AS c34
FROM (
  SELECT
    ARRAY[3, 1, 2] AS l,
    2 AS i,
    CAST(-7 AS BIGINT) AS n,
    CAST(NULL AS INT) AS gap,
    CAST(NULL AS INT) AS hole
) AS one;
SELECT
  UNNEST(l) AS a,
  UNNEST(ARRAY[4, 5, 6]) + i AS b
FROM (
  SELECT
    ARRAY[3, 1, 2] AS l,
    2 AS i,
    CAST(-7 AS BIGINT) AS n,
    CAST(NULL AS INT) AS gap,
    CAST(NULL AS INT) AS hole
) AS one;
SELECT
  ARRAY_AGG(b ORDER BY a ASC),
  ARRAY_AGG(DISTINCT b ORDER BY b ASC) FILTER(WHERE
    a > 1)
FROM (
  SELECT
    UNNEST(l) AS a,
    UNNEST(ARRAY[4, 5, 6]) AS b
  FROM (
    SELECT
      ARRAY[3, 1, 2] AS l,
      2 AS i,
      CAST(-7 AS BIGINT) AS n,
      CAST(NULL AS INT) AS gap,
      CAST(NULL AS INT) AS hole
  ) AS one
) AS pairs;
