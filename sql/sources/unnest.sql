(
    -- A row for each item of a list. An empty list leaves one NULL, so that its basket counts.
    SELECT * REPLACE (unnest(CASE WHEN len({{ item }}) > 0 THEN {{ item }}[:] ELSE [NULL] END) AS {{ item }})
    FROM {{ rows }}
)
