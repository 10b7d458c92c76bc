{% block script %}
{{ header }}
-- Run it with:  spark.sql(Path(SCRIPT).read_text())
-- It is one statement of SQL scripting. No view changes until every table has been written.

BEGIN

DECLARE _run STRING DEFAULT left(uuid(), 8);
DECLARE _work STRING DEFAULT {{ work }} || _run || '_';
DECLARE _before STRING;
DECLARE _ours ARRAY<STRING> DEFAULT array();
DECLARE _present ARRAY<STRING> DEFAULT array();
DECLARE _failure STRING;

CREATE SCHEMA IF NOT EXISTS {{ schema }};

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

-- SQL cannot read Spark's catalog, so the way to learn whether a name is taken is to use it.
-- A name that is both ours and wanted needs no look.
FOR doubtful AS
    SELECT name
    FROM (SELECT array({{ claim.names | sort | map("literal") | commas }}) AS wanted) AS planned
    LATERAL VIEW explode(array_union(wanted, _ours)) AS name
    WHERE array_contains(_ours, name) <> array_contains(wanted, name)
DO
    BEGIN
        DECLARE EXIT HANDLER FOR TABLE_OR_VIEW_NOT_FOUND BEGIN END;
        REFRESH TABLE IDENTIFIER({{ dialect.text(claim.schema) }} || '.' || doubtful.name);
        SET _present = array_append(_present, doubtful.name);
    END;
END FOR;
SET _failure = (SELECT coalesce(_failure, min(objection)) FROM (
{{ use("engines/ownership#script_judged") }}
) AS judged);
IF _failure IS NOT NULL THEN
    LEAVE mining;
END IF;
{% endblock %}

{# With no definitions to read, the list of the run before must do. #}
{% block present %}
SELECT explode(_present) AS name, 'table or view' AS kind, '_armine_' AS definition
{% endblock %}

{% block is_listed %}
array_contains(_ours, name)
{% endblock %}

{% block switch %}
{% for statement in statements %}
EXECUTE IMMEDIATE replace({{ statement }}, {{ dialect.generation | literal }}, _run);

{% endfor %}
-- No view reads the generation before any more.
FOR retired AS SELECT explode(array({{ starts | commas }})) AS start WHERE _before IS NOT NULL DO
    DROP TABLE IF EXISTS IDENTIFIER(retired.start || _before);
END FOR;
{% endblock %}
