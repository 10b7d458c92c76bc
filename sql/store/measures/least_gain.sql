-- The least gain in confidence over these rules. Whole numbers make its sign exact.
list_min(list_transform({{ simpler }}, lambda other:
    (
        CAST(support_count AS HUGEINT) * coalesce(counts[other & 4294967295], baskets)
        - CAST(antecedent_support_count AS HUGEINT) * counts[other >> 32]
    ) / coalesce(counts[other & 4294967295], baskets)
)) / antecedent_support_count
