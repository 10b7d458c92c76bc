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
DECLARE _shapes STRING;
DECLARE _shape STRING;
DECLARE _ours ARRAY<STRING> DEFAULT array();
DECLARE _present ARRAY<STRING> DEFAULT array();
DECLARE _redefined ARRAY<STRING> DEFAULT array();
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
    SET (_ours, _before, _shapes) = (
        -- A register from 0.1.0 has no shapes.
        SELECT collect_list(name), max(generation), max(get_json_object(to_json(struct(*)), '$.shapes'))
        FROM {{ schema }}._armine_objects
    );
    IF {{ use("engines/ownership#script_is_newer") }} THEN
        SET _failure = {{ dialect.text(claim.newer) }};
    END IF;
END;

-- SQL cannot read Spark's catalog, so the way to learn about a name is to use it.
FOR listed AS
    SELECT explode(array_union(array({{ claim.names | sort | map("literal") | commas }}), _ours)) AS name
DO
    BEGIN
        DECLARE EXIT HANDLER FOR TABLE_OR_VIEW_NOT_FOUND BEGIN END;
        {{ use("engines/spark/script#shape") }}
        SET _present = array_append(_present, listed.name);
        IF contains(_shapes, '<' || listed.name || ':') AND NOT contains(_shapes, _shape) THEN
            SET _redefined = array_append(_redefined, listed.name);
        END IF;
    END;
END FOR;
SET _failure = (SELECT coalesce(_failure, min(objection)) FROM (
{{ use("engines/ownership#script_judged") }}
) AS judged);
IF _failure IS NOT NULL THEN
    LEAVE mining;
END IF;
{% endblock %}

{% block shape %}
SET _shape = '<' || listed.name || ':' || (
            SELECT array_join(json_object_keys(to_json(struct(it.*), map('ignoreNullFields', 'false'))), ',')
            FROM (SELECT 1) AS one LEFT JOIN (SELECT * FROM IDENTIFIER(_place || listed.name) LIMIT 0) AS it
        ) || '>';
{% endblock %}

{# With no definitions to read, the list of the run before and its columns must do. #}
{% block present %}
SELECT explode(_present) AS name, 'table or view' AS kind, '_armine_' AS definition
{% endblock %}

{% block is_listed %}
array_contains(array_except(_ours, _redefined), name)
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
        SET _shapes = '';
        FOR listed AS SELECT explode(array({{ views | map("literal") | commas }})) AS name DO
            {{ use("engines/spark/script#shape") }}
            SET _shapes = _shapes || _shape;
        END FOR;
{% set select %}replace({{ register }}, 'these_shapes', replace(replace(_shapes, '\\', '\\\\'), '\'', '\\\'')){% endset %}
{{ use("engines/spark/script#define", view="_armine_objects", select=select) }}
        SET _unused = _before;
    END IF;
    {{ use("engines/spark/catalog#end_turn", schema=claim.schema) }};
END IF;

FOR retired AS SELECT explode(array({{ starts | commas }})) AS start WHERE _unused IS NOT NULL DO
    DROP TABLE IF EXISTS IDENTIFIER(retired.start || _unused);
END FOR;
{% endblock %}

{% block define %}
EXECUTE IMMEDIATE IF(array_contains(_present, {{ view | literal }}), 'ALTER', 'CREATE') || ' VIEW ' || _place || {{ view | literal }} || ' AS '
    || replace({{ select }}, {{ dialect.generation | literal }}, _run);
{% endblock %}
