-- For each row of a one-hot table, the cells that are ticked or that make no sense (NULL).
-- Most cells fail a first cheap test, so the full verdict is reached for few.
SELECT {{ reserved }}row_number() OVER () AS _armine_row,
    list_filter(
        list_transform(
            list_filter(
                list_transform(_armine_cells, lambda cell, place: {place: place, cell: cell}),
                lambda mark: {{ maybe }}
            ),
            lambda mark: {place: mark['place'], cell: mark['cell'], ticked: {{ verdict }}}
        ),
        lambda mark: mark['ticked'] IS NOT false
    ) AS _armine_marks
FROM (SELECT {{ reserved }}[{{ cells }}] AS _armine_cells FROM {{ rows }})
