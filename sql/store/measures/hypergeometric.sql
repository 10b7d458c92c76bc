{# The exact tails of a rule's contingency table: Fisher's p and the measures akin to it. #}

{% block tails %}
-- The table's tails. F is what f11 would be by chance, given the margins.
SELECT
    *,
    CASE WHEN D > 0 THEN near_tail ELSE 1 - near_tail END AS fisher_p,
    CASE WHEN D > 0 THEN 1 - near_tail ELSE near_tail END AS hyper_confidence,
    -- The margin keeps a tail of exactly 1% from passing by a rounding error.
    CASE WHEN guess_tail > 1.0000000001e-2 THEN guess ELSE guess - 1 END AS percentile_99
FROM (
    SELECT
        *,
        -- P(F >= f11) above the mean, else P(F < f11): only the smaller tail is summed.
        exp(
            {{ use("store/measures/hypergeometric#log_probability", k=sql("f11")) }}
        ) * (CAST(D > 0 AS DOUBLE) +
            {{ use("store/measures/hypergeometric#tail_ratio",
                a=sql("rising1"), b=sql("falling1"), c=sql("falling2"), d=sql("rising2")) }}
        ) AS near_tail,
        exp(
            {{ use("store/measures/hypergeometric#log_probability", k=sql("guess")) }}
        ) * (1 +
            {{ use("store/measures/hypergeometric#tail_ratio", a=sql("guess"),
                b=sql("(f1x - guess)"), c=sql("(fx1 - guess)"), d=sql("(f0x - fx1 + guess)")) }}
        ) AS guess_tail
    FROM (
        SELECT
            *,
            -- By the Cornish-Fisher expansion, the 99th percentile is this or one less.
            least(f1x, fx1, floor(
                e11 + 2.3263e0 * deviation + 0.7353e0 * (e11 + e00 - e10 - e01) / N + 0.9e0
            )) AS guess,
            -- Below the mean, the table's columns are swapped to walk the other way.
            CASE WHEN D > 0 THEN f11 ELSE f10 END AS rising1,
            CASE WHEN D > 0 THEN f00 ELSE f01 END AS rising2,
            CASE WHEN D > 0 THEN f10 ELSE f11 END AS falling1,
            CASE WHEN D > 0 THEN f01 ELSE f00 END AS falling2
        FROM (SELECT *, sqrt(e11 * e00 / N) AS deviation FROM ({{ tables }}) AS tables) AS spread
    ) AS guessed
) AS summed
{% endblock %}

{% block log_probability %}
-- ln P(F = {{ k }}), as a ratio of Poisson probabilities in their saddle-point form. At ten billion
-- baskets, plain differences of log factorials would keep only four digits.
list_sum(list_transform(
    [
        struct_pack(x := {{ k }}, mean := e11, power := 1e0),
        struct_pack(x := f1x - {{ k }}, mean := e10, power := 1e0),
        struct_pack(x := fx1 - {{ k }}, mean := e01, power := 1e0),
        struct_pack(x := f0x - fx1 + {{ k }}, mean := e00, power := 1e0),
        struct_pack(x := f1x, mean := f1x, power := -1e0),
        struct_pack(x := f0x, mean := f0x, power := -1e0),
        struct_pack(x := fx1, mean := fx1, power := -1e0),
        struct_pack(x := fx0, mean := fx0, power := -1e0),
        struct_pack(x := N, mean := N, power := 1e0)
    ],
    lambda t: t.power * CASE
        WHEN t.x = 0e0 THEN -t.mean
        WHEN t.x < 1e2 THEN t.x * ln(t.mean) - t.mean - lgamma(t.x + 1e0)
        -- The asinh is half of ln(x / mean), and stays accurate where the two are close.
        ELSE t.x - t.mean - 2e0 * t.x * asinh((t.x - t.mean) / (2e0 * sqrt(t.x * t.mean)))
            - ln(2e0 * pi() * t.x) / 2e0 - (1e0 - 1e0 / (30e0 * t.x * t.x)) / (12e0 * t.x)
    END
))
{% endblock %}

{% block tail_ratio %}
-- The probability of the tables beyond (a, b, c, d), in which a and d grow, over that of the table
-- itself. It is summed from the far end by Horner's rule. The terms fall, so the sum starts where
-- they end or, at their first rate or by their spread, have fallen under 1e-14.
-- The ratios come first because DuckDB 1.4 mixes up rows in a list_reduce that reads columns.
list_reduce(list_transform(
    CAST(range(CAST(least(
        {{ b }},
        {{ c }},
        1e0 + 33e0 / ln(({{ a }} + 1e0) * ({{ d }} + 1e0) / ({{ b }} * {{ c }} + 1e-9)),
        14e0 + 8.5e0 * deviation
    ) AS BIGINT), 0, -1) AS DOUBLE[]),
    lambda j: ({{ b }} + 1e0 - j) * ({{ c }} + 1e0 - j) / (({{ a }} + j) * ({{ d }} + j))
), lambda beyond, ratio: (1e0 + beyond) * ratio, 0e0)
{% endblock %}
