-- Runs into one schema take turns.
PERFORM pg_advisory_xact_lock({{ lock_key }});
