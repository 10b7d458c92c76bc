-- The antecedent of each sampled rule. Its items are shuffled by a hash, and the first few, from
-- its turn on, go to the consequent.
SELECT
    probe, placed.rung, placed.weight, placed.support_count, left_size, placed.code,
    known.id AS item_id, known.support_count AS item_count,
    row_number() OVER (PARTITION BY probe ORDER BY placed.code ASC) AS place
FROM (
    SELECT *, row_number() OVER (
        PARTITION BY probe ORDER BY md5(concat(id, ':', right_size, ':', code)) ASC
    ) AS shuffled
    FROM (
        SELECT
            probe, id, rung, new_weight AS weight, support_count, size, right_size, turn,
            size - right_size AS left_size, unnest(codes) AS code
        FROM (SELECT *, row_number() OVER (ORDER BY reached ASC) AS probe FROM {{ rules }} AS r) AS rule
    ) AS member
) AS placed
JOIN {{ items }} AS known ON known.code = placed.code
WHERE (shuffled + turn) % size >= right_size
