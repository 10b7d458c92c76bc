{{ header }}
-- Run it with:  psql -v ON_ERROR_STOP=1 -f SCRIPT URL
-- It is one statement. If any part fails, the results of the run before stay as they were.

DO {{ block }};
