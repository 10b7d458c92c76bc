(
    -- A row for each item of a list, and one for each empty list, in SQL that every server runs.
    SELECT {{ others }}, unnest(source.{{ item }}) AS {{ item }} FROM {{ rows }} AS source
    UNION ALL
    SELECT {{ others }}, NULL FROM {{ rows }} AS source WHERE coalesce(array_length(source.{{ item }}), 0) < 1
)
