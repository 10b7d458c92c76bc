-- The run itself. Segments have one min_count only if they all share it.
SELECT
    CAST({{ source }} AS VARCHAR) AS source,
    CAST(coalesce(sum(baskets), 0) AS BIGINT) AS baskets,
    CASE WHEN min(min_count) = max(min_count) THEN min(min_count) END AS min_count,
    CAST({{ minsup }} AS DOUBLE) AS minsup,  -- where it was given as a share
    CAST({{ minconf }} AS DOUBLE) AS minconf,
    CAST({{ max_len }} AS BIGINT) AS max_len,
    {{ truncated }} AS truncated,
    {{ format_version }} AS format_version,
    CAST({{ options }} AS VARCHAR) AS options,
    CAST({{ version }} AS VARCHAR) AS version,
    CAST({{ started }} AS TIMESTAMP) AS started,
    CAST({{ seconds }} AS DOUBLE) AS seconds,
    CAST({{ details }} AS VARCHAR) AS details
FROM {{ segments }}
