{{ header }}
-- Run it with:  duckdb -bail DATABASE < SCRIPT
-- It is one transaction. If any statement fails, the results of the run before stay as they were.

BEGIN;

{{ body }}

COMMIT;
