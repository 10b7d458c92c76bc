-- The highest confidence that any rule could have had. A one-item consequent always gives it.
SELECT max(CAST(support_count AS DOUBLE) / subset_count) FROM {{ links }} AS link
