{% block placed %}
place // {{ WORD * width }} AS block, place // {{ WORD }} % {{ width }} AS word, {{ use("mining/counting/bitmaps#bit") }}
{% endblock %}

{# One key keeps a planner from joining on half of it first. #}
{% block slot %}
CAST({{ code }} AS BIGINT) * {{ 2 ** 31 }} + {{ block }}
{% endblock %}

{% block base %}
-- For each frequent item, a bit for each basket that holds it.
SELECT code, block, part, {{ use("mining/counting/bitmaps#gathered") }}
FROM (SELECT code, part, {{ use("mining/covers#placed") }} FROM {{ members }} AS member) AS bits
GROUP BY code, block, part
{% endblock %}

{% block cover %}
-- The bitmap of each generator of this level, less the empty blocks.
{% if prefixes %}
SELECT *
FROM (
    SELECT
        itemset.id, prefix.block, prefix.part,
        {% for n in range(width) %}prefix.w{{ n }} & last_item.w{{ n }} AS w{{ n }}{% if not loop.last %}, {% endif %}{% endfor %}

    FROM {{ prefixes }} AS prefix
    JOIN {{ level.table }} AS itemset ON itemset.prefix_id = prefix.id
    JOIN {{ base }} AS last_item
        ON {{ use("mining/covers#slot", block=sql("last_item.block"), code=sql("last_item.code")) }}
        = {{ use("mining/covers#slot", block=sql("prefix.block"), code=sql("itemset.code")) }}
    WHERE is_generator
) AS anded
WHERE ({% for n in range(width) %}w{{ n }}{% if not loop.last %} | {% endif %}{% endfor %}) <> 0
{% else %}
SELECT itemset.id, base.*
FROM {{ level.table }} AS itemset
JOIN {{ base }} AS base ON base.code = itemset.code
{% if piece %}
WHERE {{ piece.holds(sql("part")) }}
{% endif %}
{% endif %}
{% endblock %}
