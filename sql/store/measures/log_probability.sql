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
