{# The paper's hash tree, as hash joins on the (tid, item) table. #}
{% block same_basket %}
{% for column in key %}last_item.{{ column }} = prefix.{{ column }}{% if not loop.last %} AND {% endif %}{% endfor %}
{% endblock %}

{% block first_cover %}
(SELECT item.id, line.* FROM {{ base }} AS line JOIN {{ level }} AS item USING (code))
{% endblock %}

{% block pairs %}
-- C2 is every pair of frequent items, and none can be pruned. So pairs are counted directly.
SELECT prefix.code AS code1, last_item.code AS code2, count(*) AS support_count
FROM {{ cover }} AS prefix
JOIN {{ cover }} AS last_item
    ON {{ use("mining/counting/joins#same_basket") }} AND prefix.code < last_item.code
GROUP BY prefix.code, last_item.code
{% endblock %}

{% block cover %}
-- The cover of each prefix of a candidate: the baskets that hold it.
SELECT itemset.id{% for column in key %}, prefix.{{ column }}{% endfor %}

FROM {{ level }} AS itemset
JOIN {{ cover }} AS prefix ON prefix.id = itemset.prefix_id
JOIN {{ base }} AS last_item
    ON {{ use("mining/counting/joins#same_basket") }} AND last_item.code = itemset.code
WHERE itemset.id IN (SELECT prefix_id FROM {{ candidates }} AS candidate WHERE needs_count)
{% endblock %}

{% block count %}
-- Support: the baskets that hold a candidate's prefix, and its last item too.
SELECT candidate.prefix_id, candidate.code, count(*) AS support_count
FROM {{ candidates }} AS candidate
JOIN {{ cover }} AS prefix ON prefix.id = candidate.prefix_id
JOIN {{ base }} AS last_item
    ON {{ use("mining/counting/joins#same_basket") }} AND last_item.code = candidate.code
WHERE needs_count
GROUP BY candidate.prefix_id, candidate.code
{% endblock %}
