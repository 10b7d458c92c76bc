-- Several passes in one statement, since a small pass costs less to run than to plan. A round
-- hands on three kinds of row: its level, the cover of the level below, and its count of candidates.
WITH RECURSIVE rounds AS (
    (
        SELECT *, CAST(NULL AS BIGINT) AS candidates FROM {{ level }}
        UNION ALL BY NAME
        SELECT id, block, exponent, {{ words }} FROM {{ cover }}
    )
    UNION ALL
    (
        WITH going_on AS MATERIALIZED (
            SELECT max(size) AS last_size, max(id) AS last_id
            FROM rounds
            HAVING count(code) > 1 AND count(*) <= {{ most_rows }} AND last_id <= {{ most_itemsets }}
                {{ short_enough }}
        ),
        -- A cross join here would let the planner try others, on estimates that are far out.
        previous AS NOT MATERIALIZED (
            SELECT rounds.*, last_id FROM rounds JOIN going_on ON size = last_size
            WHERE code IS NOT NULL
        ),
        previous_cover AS (SELECT * FROM rounds WHERE block IS NOT NULL),
        candidates AS MATERIALIZED (
{{ candidates }}
        ),
        cover AS MATERIALIZED (
{{ next_cover }}
        )
        (
{{ frequent }}
        )
        UNION ALL BY NAME
        SELECT last_size + 1 AS size, (SELECT count(*) FROM candidates) AS candidates FROM going_on
        UNION ALL BY NAME
        SELECT * FROM cover
    )
)
SELECT * EXCLUDE (block, exponent, {{ words }}) FROM rounds WHERE size > {{ k }}
