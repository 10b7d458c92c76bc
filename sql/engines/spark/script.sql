{% block script %}
{{ header }}
-- Run it with:  spark.sql(Path(SCRIPT).read_text())
-- It is one statement of SQL scripting, which needs Spark 4.1 or later.
-- No view changes until every table has been written.

BEGIN

DECLARE _run STRING DEFAULT left(uuid(), 8);
DECLARE _place STRING DEFAULT {{ dialect.text(dialect.quoted(claim.schema).text) }} || '.';
DECLARE _work STRING DEFAULT _place || '_armine_work_' || _run || '_';
DECLARE _before STRING;
DECLARE _unused STRING;  -- the generation that no view reads
DECLARE _shown STRING;
DECLARE _ours ARRAY<STRING> DEFAULT array();
DECLARE _present MAP<STRING, STRING> DEFAULT map();  -- the SELECT of each name that is taken
DECLARE _failure STRING;

CREATE SCHEMA IF NOT EXISTS {{ dialect.quoted(claim.schema) }};

-- A check that fails leaves this block, so that the work tables are still dropped.
mining: BEGIN

{{ body }}

END mining;

{% for table in tables %}
DROP TABLE IF EXISTS {{ dialect.native(table) }};
{% endfor %}

IF _failure IS NOT NULL THEN
    SELECT raise_error(_failure);
END IF;

END;
{% endblock %}

{# A column's collation cannot change, so the check that follows refuses one. #}
{% block by_bytes %}{% endblock %}

{% block refuse %}
IF {{ condition }} THEN
    SET _failure = {{ why }};
    LEAVE mining;
END IF;
{% endblock %}

{% block claim %}
BEGIN
    DECLARE EXIT HANDLER FOR TABLE_OR_VIEW_NOT_FOUND BEGIN END;
    SET (_ours, _before) = (SELECT collect_list(name), max(generation) FROM {{ schema }}._armine_objects);
    IF {{ use("engines/ownership#script_is_newer") }} THEN
        SET _failure = {{ dialect.text(claim.newer) }};
    END IF;
END;

FOR listed AS
    SELECT explode(array_union(array({{ claim.names | sort | map("literal") | commas }}), _ours)) AS name
DO
    BEGIN
        DECLARE EXIT HANDLER FOR TABLE_OR_VIEW_NOT_FOUND BEGIN END;
        -- INTO takes the answer of SHOW only from a second EXECUTE IMMEDIATE.
        EXECUTE IMMEDIATE 'EXECUTE IMMEDIATE \'SHOW CREATE TABLE '
            || replace(replace(_place || listed.name, '\\', '\\\\'), '\'', '\\\'') || '\'' INTO _shown;
        SET _present = map_concat(_present, map(listed.name, regexp_extract(_shown, '(?s)\nAS (.*)')));
    END;
END FOR;
SET _failure = (SELECT coalesce(_failure, min(objection)) FROM (
{{ use("engines/ownership#script_judged") }}
) AS judged);
IF _failure IS NOT NULL THEN
    LEAVE mining;
END IF;
{% endblock %}

{% block present %}
SELECT name, 'table or view' AS kind, definition FROM (SELECT explode(_present) AS (name, definition))
{% endblock %}

{% block is_listed %}
array_contains(_ours, name)
{% endblock %}

{% block switch %}
SET _unused = _run;
BEGIN
    DECLARE EXIT HANDLER FOR TABLE_OR_VIEW_ALREADY_EXISTS, VIEW_ALREADY_EXISTS
        SET _failure = {{ dialect.text(dialect.is_busy(claim.schema)) }};
    {{ use("engines/spark/catalog#take_turn", schema=claim.schema) }};
END;

IF _failure IS NULL THEN
    BEGIN
        DECLARE EXIT HANDLER FOR TABLE_OR_VIEW_NOT_FOUND BEGIN END;
        IF NOT _before <=> (SELECT max(generation) FROM {{ dialect.quoted(claim.schema) }}._armine_objects) THEN
            SET _failure = 'Another run published in ' || {{ dialect.text(claim.schema) }} || ' meanwhile. Run this again.';
        END IF;
    END;
    IF _failure IS NULL THEN

{% for view, select in selects.items() %}
{{ use("engines/spark/script#define", view=view, select=select) }}

{% endfor %}
{{ use("engines/spark/script#define", view="_armine_objects", select=register) }}
        SET _unused = _before;
    END IF;
    {{ use("engines/spark/catalog#end_turn", schema=claim.schema) }};
END IF;

FOR retired AS SELECT explode(array({{ starts | commas }})) AS start WHERE _unused IS NOT NULL DO
    DROP TABLE IF EXISTS IDENTIFIER(retired.start || _unused);
END FOR;
{% endblock %}

{% block define %}
EXECUTE IMMEDIATE IF(array_contains(map_keys(_present), {{ view | literal }}), 'ALTER', 'CREATE') || ' VIEW ' || _place || {{ view | literal }} || ' AS '
    || replace({{ select }}, {{ dialect.generation | literal }}, _run);
{% endblock %}
