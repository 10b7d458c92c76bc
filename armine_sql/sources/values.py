"""Give text columns their types. The first rows suggest a type, and every row must bear it out."""

from collections.abc import Sequence
from dataclasses import replace

from armine_sql.engines.base import OWN_PREFIX, Engine, Table
from armine_sql.options.reading import SourceOptions
from armine_sql.sources.source import Grid, Roles, Sample, excerpt
from armine_sql.sources.spellings import (
    DATES,
    NUMBERS,
    RIVALS,
    WHOLE_NUMBERS,
    Spelling,
    not_numbers,
)
from armine_sql.templates import Sql, commas, joined, literal, name, render, sql

_MISFIT = name(f"{OWN_PREFIX}misfit")

# For each column, the spellings that are still possible, the likeliest first. Text has none.
Choices = dict[str, list[Spelling]]


def typed(
    engine: Engine,
    grid: Grid,
    sample: Sample,
    options: SourceOptions,
    roles: Roles,
    categories: Sequence[str] = (),
) -> Grid:
    """Stage the grid with the sampled columns trimmed and typed: in one scan, as a rule.

    Items and `categories` become numbers only where that merges no two spellings.
    """
    seen = {column: set(cells) - {"", *options.null} for column, cells in sample.items()}
    choices = {
        column: [way for way in _allowed(column, roles, categories, options) if way.fits(cells)]
        for column, cells in seen.items()
    }
    notes = [
        note
        for column in roles.free(seen)
        if not choices[column] and column not in (roles.item, *categories)
        for note in _odd_one_out(column, seen[column])
    ]
    table = _stage_if_right(engine, grid, choices, options) if _settled(choices, seen) else None
    if table is None:
        choices, doubts = _proven(engine, grid, choices, options)
        table, notes = _stage(engine, grid, choices, options), notes + doubts
    types = {column: ways[0].type if ways else "VARCHAR" for column, ways in choices.items()}
    rows = sql("(SELECT * EXCLUDE ({flag}) FROM {table})", flag=_MISFIT, table=table)
    staged = replace(grid, rows=rows, columns=grid.columns | types, volatile=False, raw_sample=None)
    return staged.noting(*notes)


def _allowed(
    column: str, roles: Roles, categories: Sequence[str], options: SourceOptions
) -> Sequence[Spelling]:
    if column == roles.item or column in categories:
        return WHOLE_NUMBERS
    if column in roles.tid + roles.kept:
        return WHOLE_NUMBERS + DATES  # as decimals, 1.1 and 1.10 would be one key
    marks = (None, options.decimal) if options.decimal else (None, ".", ",")
    return [way for way in NUMBERS + DATES if way.decimal in marks]


def _odd_one_out(column: str, cells: set[str]) -> list[str]:
    """A note on a column of amounts that one word keeps from being numbers."""
    odd = not_numbers(cells)
    if len(odd) == 1 and len(cells) > 3 and not odd[0].isdigit():
        return [f"{column} is read as text, since it holds {excerpt(odd[0])}; see --null."]
    return []


def _settled(choices: Choices, seen: dict[str, set[str]]) -> bool:
    return all(seen[c] and RIVALS.get(ways[0]) not in ways for c, ways in choices.items() if ways)


def _tidy(raw: Sql, options: SourceOptions) -> Sql:
    """Trimmed, with composed accents, and NULL if it is empty or marks a missing value."""
    tidy = render("sources/tidy_text", text=raw)
    if not options.null:
        return tidy
    marks = commas(map(literal, options.null))
    return sql("CASE WHEN {tidy} NOT IN ({marks}) THEN {tidy} END", tidy=tidy, marks=marks)


def _stage_if_right(
    engine: Engine, grid: Grid, choices: Choices, options: SourceOptions
) -> Table | None:
    table = _stage(engine, grid, choices, options)
    if engine.fetch(sql("SELECT 1 FROM {table} WHERE {flag} LIMIT 1", table=table, flag=_MISFIT)):
        engine.drop(table)
        return None
    return table


def _stage(engine: Engine, grid: Grid, choices: Choices, options: SourceOptions) -> Table:
    outputs = {column: name("raw", column) for column in grid.columns}
    casts, values, misfits = [sql("*")], [sql("*")], [sql("false")]
    for n, (column, ways) in enumerate(choices.items()):
        raw, cast = name("raw", column), name(f"{OWN_PREFIX}cast_{n}")
        outputs[column] = alias = name(f"{OWN_PREFIX}value_{n}")
        value = tidy = _tidy(raw, options)
        if ways:  # a mark such as -999 would pass the quick test
            value = ways[0].value(tidy) if options.null else ways[0].quick_value(raw, cast, tidy)
            casts.append(_named(ways[0].cast(raw), cast))
            misfits.append(sql("CASE WHEN {v} IS NULL THEN {t} IS NOT NULL END", v=alias, t=tidy))
        values.append(_named(value, alias))
    select = render(
        "sources/typed_rows",
        columns=commas(_named(output, name(column)) for column, output in outputs.items()),
        misfits=joined(" OR ", misfits),
        flag=_MISFIT,
        values=commas(values),
        casts=commas(casts),
        rows=grid.rows,
    )
    return engine.build("typed_rows", select)


def _proven(
    engine: Engine, grid: Grid, choices: Choices, options: SourceOptions
) -> tuple[Choices, list[str]]:
    """For each column, the first spelling that fits every row, unless a rival disputes it."""
    proven: Choices = {column: [] for column in choices}
    doubts = []
    for column, fitting in _fitting(engine, grid, choices, options).items():
        way, disputed = next(iter(fitting.items()), (None, None))
        if way and disputed and RIVALS[way] in fitting:
            step = "give --decimal" if way.decimal else "use strptime to filter on it"
            doubts.append(
                f"{column} is read as text, since {excerpt(disputed)} is ambiguous; {step}."
            )
        elif way:
            proven[column] = [way]
    return proven, doubts


def _fitting(
    engine: Engine, grid: Grid, choices: Choices, options: SourceOptions
) -> dict[str, dict[Spelling, str | None]]:
    """The spellings that fit all of a column, each with a text that its rival reads otherwise."""
    tried = {column: ways for column, ways in choices.items() if ways}
    tests = (commas(_verdict(name(column), way) for way in ways) for column, ways in tried.items())
    select = sql(
        "SELECT {verdicts} FROM (SELECT {texts} FROM {rows})",
        verdicts=commas(sql("[{tests}]", tests=test) for test in tests),
        texts=commas(_named(_tidy(name(column), options), name(column)) for column in tried),
        rows=grid.rows,
    )
    [verdicts] = engine.fetch(select)
    return {
        column: {way: it["disputed"] for way, it in zip(ways, found, strict=True) if it["fits"]}
        for (column, ways), found in zip(tried.items(), verdicts, strict=True)
    }


def _verdict(text: Sql, way: Spelling) -> Sql:
    rival = RIVALS[way].value(text) if way in RIVALS else sql("NULL")
    return render("sources/spelling_verdict", text=text, value=way.value(text), rival=rival)


def _named(value: Sql, alias: Sql) -> Sql:
    return sql("{value} AS {alias}", value=value, alias=alias)
