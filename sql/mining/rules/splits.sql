SELECT
    id AS itemset_id, segment_id, support_count, {k} AS size,
    {ids_before} + CAST(id - {last_id} - 1 AS BIGINT) * {splits} AS id_base,
    unnest([{subsets}]) AS antecedent_id,
    unnest([{items}]) AS consequent_id,
    unnest([{places}]) AS place
FROM {level}
