DECLARE
    _clash text;
    _ours text[] := ARRAY[]::text[];
BEGIN

-- These hold until the transaction ends, and work_mem only where nobody has chosen one.
{{ settings }}
PERFORM set_config(name, {{ work_mem }}, TRUE) FROM pg_settings
WHERE name = 'work_mem' AND source = 'default';

{{ body }}

END
