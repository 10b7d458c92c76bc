{# DuckDB runs a join even if no column of it is selected, but skips unused expressions. So here the
   itemsets are packed into lists that an id indexes, and simpler rules are looked up in those.
   One number holds a rule: its itemset's id, then one side's in the low 32 bits. #}

{% block rules %}
-- Each rule with its improvement, the lift that sizes predict for it, and its p-value if it is
-- significant. Join nothing else in this statement: a join would copy the lists for every row.
SELECT
    {{ rule_columns }}, improvement, beaten_by_subset, size_lift
    {% if not taxonomy %}
    , CASE WHEN log_p <= ln({{ use("store/measures/significant#level") }}) THEN {{ use("store/measures/significant#p_value") }} END AS p_value
    {% endif %}
FROM (
    SELECT
        *,
        -- The near rules lack one item of the antecedent, or all. A short rule has no others, and
        -- nothing beats a certain rule.
        CASE
            WHEN antecedent_size <= 2 OR (over_near = 0 AND support_count = antecedent_support_count)
            THEN over_near
            ELSE {{ use("store/measures/context#least_gain", simpler=use("store/measures/context#subsets")) }}
        END AS improvement,
        CASE WHEN over_near <= 0 THEN TRUE ELSE improvement <= 0 END AS beaten_by_subset
        {% if not taxonomy %}
        , CASE WHEN {{ use("store/measures/significant#screen") }} AND over_near > 0 THEN
            {{ use("store/measures/context#log_p") }}
        END AS log_p
        {% endif %}
    FROM (
        SELECT
            *, baskets / size_lift AS total, {{ use("store/measures/significant#cells") }},
            {{ use("store/measures/context#least_gain", simpler=use("store/measures/context#near")) }} AS over_near
        FROM (
            SELECT
                *,
                (CAST(itemset_id AS BIGINT) << 32) + antecedent_id AS start,
                {{ use("store/measures/context#drops", side=sql("antecedent_id")) }} AS drops,
                {{ use("store/measures/sizes#gain", whole="@[itemset_id]", side="@[antecedent_id]", simpler_whole="@[consequent_id]") }} AS size_lift,
                factors[itemset_id] AS log_factor
            FROM {{ rules }}
            CROSS JOIN (
{{ use("store/measures/context#by_id") }}
            ) AS by_id
            CROSS JOIN (
{{ use("store/measures/context#packed") }}
            ) AS packed
        ) AS placed
    ) AS neared
) AS compared
{% endblock %}

{% block by_id %}
SELECT
    {% for column in ("counts", "sizes", "members", "offsets", "free", "cramped", "one_free", "factors") + ("squares",) * (customer is not none) %}
    list({{ sql(column) }} ORDER BY itemset_id ASC) AS {{ sql(column) }}{{ sql("" if loop.last else ",") }}
    {% endfor %}
FROM (
    SELECT
        itemset_id, support_count AS counts, size AS sizes, item_ids AS members, log_factor AS factors,
        {% if customer %}
        customer_squares AS squares,
        {% endif %}
        CAST(ending - size AS BIGINT) AS offsets,
        {% for column in ("free", "cramped", "one_free") %}
        ln(list_dot_product(chances, {{ sql(column) }}_baskets)) AS {{ sql(column) }}{{ sql("" if loop.last else ",") }}
        {% endfor %}
    FROM (
        SELECT
            *,
            list_reduce(
                list_select(shares, item_ids),
                lambda so_far, share: list_transform(so_far, lambda chance, place: chance * share[place])
            ) AS chances
        FROM (SELECT *, sum(size + 1) OVER (ORDER BY itemset_id ASC) AS ending FROM {{ itemsets }}) AS itemset
        JOIN (
            SELECT
                segment_id, k AS size,
                list(baskets ORDER BY size_class ASC) AS free_baskets,
                list(baskets * exp(room) ORDER BY size_class ASC) AS cramped_baskets,
                list(baskets * exp(room_but_one) ORDER BY size_class ASC) AS one_free_baskets
            FROM (
{{ use("store/measures/sizes#classes") }}
            ) AS classes
            GROUP BY ALL
        ) AS classes USING (segment_id, size)
        JOIN (
{{ use("store/measures/significant#factors") }}
        ) AS factors ON factors.owner = segment_id AND k = size
        -- Each item's share of the baskets of each class.
        CROSS JOIN (
            SELECT list(shares ORDER BY item_id ASC) AS shares
            FROM (
                SELECT item_id, list(coalesce(baskets / in_class, 0) ORDER BY size_class ASC) AS shares
                FROM {{ items }}
                JOIN (
                    SELECT segment_id, size_class, sum(baskets) AS in_class
                    FROM {{ basket_sizes }} WHERE size > 0 GROUP BY ALL
                ) AS classes USING (segment_id)
                LEFT JOIN {{ profiles }} USING (item_id, size_class)
                GROUP BY item_id
            ) AS by_item
        ) AS profile
    ) AS profiled
) AS itemset
{% endblock %}

{% block packed %}
-- For each itemset its own id, then those of the subsets that lack one item.
SELECT list(CAST(coalesce(found, 0) AS BIGINT) ORDER BY itemset_id ASC, place ASC) AS subsets
FROM (
    SELECT itemset_id, place, max(CASE WHEN place = 0 THEN itemset_id END) OVER (
        PARTITION BY segment_id, xor(itemset_key, coalesce(item_keys[place], 0))
    ) AS found
    FROM (
        SELECT *, unnest(range(size + 1)) AS place
        FROM (
            SELECT itemset_id, segment_id, size, itemset_key, list_select(all_keys, item_ids) AS item_keys
            FROM {{ itemsets }}, (
                SELECT list(itemset_key ORDER BY itemset_id ASC) AS all_keys FROM {{ itemsets }} WHERE size = 1
            ) AS singles
        ) AS keyed
    ) AS slots
) AS looked_up
{% endblock %}

{# For each item of a side, its place in the whole itemset and in that side. The last item comes
   first, so that dropping it moves none of the others. #}
{% block drops %}
list_transform(range(sizes[{{ side }}], 0, -1), lambda n: [list_position(members[itemset_id], members[{{ side }}][n]), n])
{% endblock %}

{% block least_gain %}
-- The least gain in confidence over these rules. Whole numbers make its sign exact.
list_min(list_transform({{ simpler }}, lambda other:
    (
        CAST(support_count AS HUGEINT) * coalesce(counts[other & 4294967295], baskets)
        - CAST(antecedent_support_count AS HUGEINT) * counts[other >> 32]
    ) / coalesce(counts[other & 4294967295], baskets)
)) / antecedent_support_count
{% endblock %}

{% block near %}
list_transform(drops, lambda place: {{ use("store/measures/context#less_one_item", rule=sql("start")) }})
    || [CAST(consequent_id AS BIGINT) << 32]
{% endblock %}

{% block subsets %}
{# Each drop doubles the rules met so far. The first of them is the rule itself. #}
list_reduce({{ drops|default(sql("drops")) }}, lambda met, place: met || list_transform(
    met, lambda known: {{ use("store/measures/context#less_one_item", rule=sql("known")) }}
), [{{ start|default(sql("start")) }}])[2:]
{% endblock %}

{% block less_one_item %}
(subsets[offsets[{{ rule }} >> 32] + place[1]] << 32)
    + subsets[offsets[{{ rule }} & 4294967295] + place[2]]
{% endblock %}

{# The same test as in significant.sql. A comparison is three ids: a side, a simpler rule's
   itemset, and that rule's side. #}
{% block log_p %}
{% set whole = sql("(CAST(itemset_id AS BIGINT) << 32)") %}
{% macro simpler(side) %}
{% set start %}{{ whole }} + {{ side }}{% endset %}
{{ use("store/measures/context#subsets", drops=use("store/measures/context#drops", side=side), start=start) }}
{%- endmacro %}
{% set weight %}{% if customer %} * support_count / squares[itemset_id]{% endif %}{% endset %}
log_factor + list_max(list_transform(
    list_transform(
        flatten(list_transform(
            [antecedent_id, consequent_id, itemset_id][:1 + CAST(consequent_size > 1 AS INTEGER) * least(antecedent_size, 2)],
            lambda side: list_transform([{{ simpler(sql("side")) }}], lambda others: list_transform(
                range(len(others) - CAST(side = itemset_id AS INTEGER)),
                -- The whole itemset stands for its splits. Its subsets come in the reverse order of their complements.
                lambda m: CASE WHEN side = itemset_id
                    THEN [others[m + 1] >> 32, others[-m - 2] >> 32, 0]
                    ELSE [side, others[m + 1] >> 32, others[m + 1] & 4294967295]
                END
            ))[1]
        )),
        lambda ids: struct_pack(
            a := 1e0 * support_count{{ weight }},
            b := 1e0 * (counts[ids[1]] - support_count){{ weight }},
            c := 1e0 * (counts[ids[2]] - support_count){{ weight }},
            d := (
                coalesce(counts[ids[3]], baskets)
                / {{ use("store/measures/sizes#gain", whole="@[itemset_id]", side="@[ids[1]]", simpler_whole="@[ids[2]]",
                    simpler_side="@[ids[3]]", bare=sql("ids[3] = 0")) }}
                - counts[ids[1]] - counts[ids[2]] + support_count
            ){{ weight }}
        )
    ),
    lambda cell: {{ use("store/measures/significant#log_fisher", cells="cell.") }}
))
{% endblock %}
