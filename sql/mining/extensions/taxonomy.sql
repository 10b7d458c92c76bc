{% block parents %}
SELECT DISTINCT {{ child }} AS item, {{ parent }} AS ancestor
FROM {{ rows }} AS taxonomy
WHERE {{ child }} IS NOT NULL AND {{ parent }} IS NOT NULL
{% endblock %}

{% block further %}
-- One step further up the taxonomy: the ancestors that are not yet known.
SELECT known.item, edge.ancestor
FROM {{ known }} AS known
JOIN {{ known }} AS edge ON edge.item = known.ancestor
EXCEPT
SELECT item, ancestor FROM {{ known }} AS known
{% endblock %}

{% block faults %}
-- An item that is its own ancestor; that no item has ancestors; a parent whose number is sold too.
WITH sold AS (SELECT DISTINCT item FROM {{ lines.rows }} AS line)
SELECT
    (SELECT min(CAST(item AS VARCHAR)) FROM {{ lineage }} AS lineage WHERE item = ancestor) AS looped,
    (SELECT CASE WHEN count(*) = 0 THEN 1 END FROM sold WHERE item IN (SELECT item FROM {{ lineage }} AS lineage)) AS unmatched,
    (
        SELECT min(CAST(item AS VARCHAR)) FROM sold
        WHERE item IN (SELECT ancestor FROM {{ lineage }} AS lineage)
            AND ltrim(CAST(item AS VARCHAR), '-.0123456789') = ''
    ) AS reused
{% endblock %}

{% block has_fault %}
EXISTS (SELECT 1 FROM (
{{ faults }}
) AS faults WHERE {{ fault }} IS NOT NULL)
{% endblock %}

{% block with_text_items %}
(SELECT {{ lines.key }}, {% for extra in lines.extras %}{{ extra }}, {% endfor %}{{ item }} AS item FROM {{ lines.rows }} AS line)
{% endblock %}

{% block extended_lines %}
-- Srikant and Agrawal's extended transactions: each line again for each ancestor of its item.
SELECT {{ carried | commas }}, item{% if lines.labelled %}, label{% endif %} FROM {{ lines.rows }} AS line
UNION ALL
SELECT {{ carried | commas }}, lineage.ancestor{% if lines.labelled %}, NULL{% endif %}

FROM {{ lines.rows }} AS line
JOIN {{ lineage }} AS lineage ON lineage.item = line.item
{% if excluded %}
-- An excluded item brings no ancestors into its basket.
WHERE lineage.item NOT IN (
    SELECT item FROM {{ use("mining/prepare/items#named") }} AS named WHERE item IS NOT NULL AND {{ excluded }}
)
{% endif %}
{% endblock %}

{% block frequent_ancestors %}
-- Which frequent items are ancestors of which.
SELECT
    child.item_id, parent.item_id AS ancestor_id, parent.code AS ancestor_code,
    least(child.code, parent.code) AS code1, greatest(child.code, parent.code) AS code2
FROM {{ lineage }} AS lineage
JOIN {{ items }} AS child ON child.item = lineage.item
JOIN {{ items }} AS parent ON parent.item = lineage.ancestor AND parent.segment_id = child.segment_id
{% endblock %}
