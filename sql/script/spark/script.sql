{{ header }}
-- Run it with:  spark.sql(Path(SCRIPT).read_text())
-- It is one statement of SQL scripting. No view changes until every table has been written.

BEGIN

DECLARE _run STRING DEFAULT left(uuid(), 8);
DECLARE _work STRING DEFAULT {{ work }} || _run || '_';
DECLARE _before STRING;
DECLARE _ours ARRAY<STRING> DEFAULT array();
DECLARE _failure STRING;

CREATE SCHEMA IF NOT EXISTS {{ schema }};

-- A check that fails leaves this block, so that the work tables are still dropped.
mining: BEGIN

{{ body }}

END mining;

FOR work AS SELECT explode(array({{ steps }})) AS step DO
    DROP TABLE IF EXISTS IDENTIFIER(_work || work.step);
END FOR;

IF _failure IS NOT NULL THEN
    SELECT raise_error(_failure);
END IF;

END;
