SELECT * FROM (VALUES
    {{ rows }}
) AS catalogue (name, formula, "range", "symmetric", inversion_invariant, null_invariant)
