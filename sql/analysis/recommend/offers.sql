-- For each cart, the items that it lacks, each by the best rule whose antecedent it holds.
WITH cart_lines AS (
    {{ use("analysis/containment#cart_lines") | indent }}
),
-- A common item may offer thousands of others. A cart needs only the first few: {{ limit }}, and one
-- more for each item that it holds. Rounding that up leaves few depths to keep a shortlist for.
held AS (
    SELECT *, power(2e0, ceil(ln({{ limit }} + count(*) OVER (PARTITION BY cart)) / ln(2e0))) AS depth
    FROM (
        {{ use("analysis/containment#held", cart_lines=sql("cart_lines")) | indent(8) }}
    ) AS line
),
-- The rules, best first, less those that make nothing likelier, or need an item that no cart holds.
usable AS (
    SELECT row_number() OVER (ORDER BY {{ order }}) AS _armine_merit, listed.*
    FROM ({{ listed }}) AS listed
    WHERE lift > 1 AND rule_id IN (
        SELECT rule_id
        FROM {{ rules }}
        WHERE antecedent_id NOT IN (
            SELECT itemset_id
            FROM (SELECT itemset_id, unnest(item_ids) AS item_id FROM {{ itemsets }}) AS member
            WHERE item_id NOT IN (SELECT item_id FROM held)
        )
    )
),
offered AS (
    SELECT kept.antecedent_id, member.item_id, min(usable._armine_merit) AS merit
    FROM usable
    JOIN {{ rules }} AS kept ON kept.rule_id = usable.rule_id
    JOIN (SELECT itemset_id, unnest(item_ids) AS item_id FROM {{ itemsets }}) AS member
        ON member.itemset_id = kept.consequent_id
        {% if hides_categories %}
        AND member.item_id NOT IN (SELECT ancestor_id FROM {{ ancestors }})
        {% if lineage %}
        -- A category may hold rare items alone, and then only the taxonomy knows it for one.
        AND member.item_id NOT IN (
            SELECT item_id FROM {{ items }} AS known
            WHERE {{ text(sql("item")) }} IN (SELECT {{ text(sql("ancestor")) }} FROM {{ lineage }} AS lineage)
        )
        {% endif %}
        {% endif %}
    GROUP BY kept.antecedent_id, member.item_id
),
-- What each antecedent offers, best first, less what a subset of it offers by a better rule.
offers AS (
    SELECT
        antecedent_id, item_id, merit,
        row_number() OVER (PARTITION BY antecedent_id ORDER BY merit ASC, item_id ASC) AS place
    FROM (
        SELECT own.antecedent_id, own.item_id, own.merit, min(rival.merit) AS rival_merit
        FROM offered AS own
        LEFT JOIN {{ links }} AS link ON link.itemset_id = own.antecedent_id
        LEFT JOIN offered AS rival
            ON rival.antecedent_id = link.subset_id AND rival.item_id = own.item_id
        GROUP BY own.antecedent_id, own.item_id, own.merit
    ) AS rivalled
    WHERE rival_merit IS NULL OR merit < rival_merit
),
-- The GROUP BY keeps a planner from joining carts to every offer first, and cutting short after.
shortlists AS (
    SELECT depth, antecedent_id, item_id, min(merit) AS merit
    FROM offers
    JOIN (SELECT DISTINCT depth FROM held) AS needed ON place <= depth
    GROUP BY depth, antecedent_id, item_id
),
fired AS (
    -- The antecedents that each cart holds.
    SELECT cart, depth, itemset_id AS antecedent_id
    FROM (
{{ use("analysis/containment#holders", held=sql("held"), wanted=sql("SELECT antecedent_id FROM offers")) }}
    ) AS holder
),
best AS (
    SELECT fired.cart, offer.item_id, min(offer.merit) AS merit
    FROM fired
    JOIN shortlists AS offer
        ON offer.antecedent_id = fired.antecedent_id AND offer.depth = fired.depth
    GROUP BY fired.cart, offer.item_id
),
chosen AS (
    SELECT *, row_number() OVER (PARTITION BY cart ORDER BY merit ASC, item_id ASC) AS place
    FROM best
    WHERE {{ use("analysis/containment#slot", cart=sql("best.cart"), item=sql("best.item_id")) }} NOT IN (SELECT slot FROM held)
)
SELECT
    {% for column, value in columns.items() %}
    {{ value }} AS {{ column|name }}{{ sql("" if loop.last else ",") }}
    {% endfor %}
FROM chosen
JOIN (SELECT DISTINCT cart, {{ use("analysis/containment#key") }} FROM cart_lines) AS cart ON cart.cart = chosen.cart
JOIN usable AS rule ON rule._armine_merit = chosen.merit
JOIN {{ items }} AS known ON known.item_id = chosen.item_id
WHERE chosen.place <= {{ limit }}
ORDER BY chosen.cart ASC, chosen.place ASC
