-- ln of Fisher's p for the table (a, b, c, d), from above. Far out in the tail it is within a
-- few percent, at a fixed cost. First the table's own probability, by Burnside's formula:
-- with u = n + 1/2, ln n! is close to u ln u - u + ln(2 pi) / 2 - 1 / (24 u).
{{ margins }}
    - {{ cells }}
    - 0.4189e0 + ({{ inverses }}) / 24e0
    -- Then the rest of the tail, as if it fell no faster than at its first step.
    - ln(1e0 - b * c / ((a + 1e0) * (d + 1e0)))
