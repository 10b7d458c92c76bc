(
    -- A list typed into one cell: with separators, or in brackets as Python and JSON write it.
    SELECT * REPLACE (
        list_filter(
            list_transform(
                coalesce(
                    CASE WHEN {{ item }} LIKE '[%]' THEN TRY_CAST({{ item }} AS VARCHAR[]) END,
                    string_split({{ item }}, {{ mark }})
                ),
                lambda part: trim(part)
            ),
            lambda part: part <> ''
        ) AS {{ item }}
    )
    FROM {{ rows }}
)
