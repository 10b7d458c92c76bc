-- A weight is written in binary: a basket is packed once for each of its bits that is set.
SELECT owner, codes, exponent
FROM {{ groups }} AS merged
JOIN (SELECT CAST(unnest(range({{ exponents }})) AS INTEGER) AS exponent) AS powers
    ON (weight >> exponent) & 1 = 1
