"""Give text columns their types. The first rows suggest a type, and every row must bear it out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import LiteralString

from armine_sql.engines.base import OWN_PREFIX, Engine, Table
from armine_sql.errors import SourceError
from armine_sql.sources.options import SourceOptions
from armine_sql.sources.source import Grid, Roles, Sample, excerpt
from armine_sql.templates import Sql, commas, joined, literal, name, render, sql


@dataclass(frozen=True)
class Spelling:
    """One way to write values of a type. Patterns mean the same to Python and to DuckDB."""

    type: LiteralString
    pattern: str
    standard: LiteralString = "{text}"  # turns it into something that casts to the type
    decimal: str | None = None  # the decimal mark that it assumes

    def value(self, text: Sql) -> Sql:
        """The value, or NULL if the text is not spelled this way."""
        return sql(
            "CASE WHEN regexp_full_match({text}, {pattern}) THEN TRY_CAST({value} AS {type}) END",
            text=text,
            pattern=literal(self.pattern),
            value=sql(self.standard, text=text),
            type=sql(self.type),
        )


def _amount(point: str, groups: str) -> str:
    whole = f"(0|[1-9][0-9]{{0,14}}|[1-9][0-9]{{0,2}}([{groups} \u00a0\u202f'][0-9]{{3}})+)"
    return f"[-+]?([$€£¥₹] ?-?)?{whole}([{point}][0-9]+)?([ \u00a0]?[$€£¥₹])?"


_TIME = r"([ T][0-9]{1,2}:[0-9]{2}(:[0-9]{2}(\.[0-9]{1,6})?)?)?"
_ISO_DATE = "[0-9]{4}[-/][0-9]{2}[-/][0-9]{2}"
_LOCAL_DATE = "[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{4}"
_DAY_FIRST: LiteralString = r"regexp_replace({text}, '^(\d+).(\d+).(\d+)', '\3-\2-\1')"
_MONTH_FIRST: LiteralString = r"regexp_replace({text}, '^(\d+).(\d+).(\d+)', '\3-\1-\2')"

INTEGER = Spelling("BIGINT", "0|-?[1-9][0-9]{0,18}")
NUMBERS = (
    INTEGER,
    Spelling(
        "DOUBLE",
        r"[-+]?((0|[1-9][0-9]{0,14})(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]{1,2})?",
        decimal=".",
    ),
    Spelling("DOUBLE", _amount(".", ","), "regexp_replace({text}, '[^-0-9.]', '', 'g')", "."),
    Spelling(
        "DOUBLE",
        _amount(",", "."),
        "replace(regexp_replace({text}, '[^-0-9,]', '', 'g'), ',', '.')",
        ",",
    ),
)
DATES = (
    Spelling("DATE", _ISO_DATE),
    Spelling("TIMESTAMP", _ISO_DATE + _TIME),
    Spelling("DATE", _LOCAL_DATE, _DAY_FIRST),
    Spelling("DATE", _LOCAL_DATE, _MONTH_FIRST),
    Spelling("TIMESTAMP", _LOCAL_DATE + _TIME, _DAY_FIRST),
    Spelling("TIMESTAMP", _LOCAL_DATE + _TIME, _MONTH_FIRST),
    Spelling(
        "DATE",
        "[0-9]{1,2}[- ][A-Za-z]{3}[- ][0-9]{4}",
        "try_strptime(replace({text}, '-', ' '), '%d %b %Y')",
    ),
)
# Pairs that can read one text as two values: 1,234 and 01/02/2024.
_RIVALS = {NUMBERS[2]: NUMBERS[3], DATES[2]: DATES[3], DATES[4]: DATES[5]}
_MISFIT = name(f"{OWN_PREFIX}misfit")

Choices = dict[str, list[Spelling]]


def typed(
    engine: Engine,
    grid: Grid,
    sample: Sample,
    options: SourceOptions,
    roles: Roles,
    categories: Sequence[str] = (),
) -> Grid:
    """Stage the grid with the sampled columns trimmed and typed.

    Items and `categories` become numbers only where that changes no spelling.
    """
    tidied = _tidied(grid, sample, options)
    choices: Choices = {}
    doubts = []
    for column, cells in sample.items():
        seen = set(cells) - {"", *options.null}
        allowed = _allowed(column, roles, categories, options)
        choices[column] = [way for way in allowed if _all_match(way, seen)]
        doubts += _odd_one_out(column, seen, allowed) if not choices[column] else []
    guessing = all(
        not ways
        or (bool(set(sample[column]) - {"", *options.null}) and _RIVALS.get(ways[0]) not in ways)
        for column, ways in choices.items()
    )
    if guessing:
        table = _stage(engine, grid, tidied, choices)
        guessing = not engine.fetch(sql("FROM {table} WHERE {it} LIMIT 1", table=table, it=_MISFIT))
        if not guessing:
            engine.drop(table)
    if not guessing:
        choices, more = _proven(engine, tidied, choices)
        table, doubts = _stage(engine, grid, tidied, choices), doubts + more
    types = {column: ways[0].type if ways else "VARCHAR" for column, ways in choices.items()}
    rows = sql("(SELECT * EXCLUDE ({it}) FROM {table})", it=_MISFIT, table=table)
    staged = replace(grid, rows=rows, columns=grid.columns | types, volatile=False, raw_sample=None)
    return staged.noting(*doubts)


def is_numeric(column_type: str) -> bool:
    return bool(
        re.fullmatch(r"U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL.*\)", column_type)
    )


def mostly_numbers(cells: set[str]) -> bool:
    numbers = sum(any(_all_match(way, {cell}) for way in NUMBERS) for cell in cells)
    return numbers * 2 > len(cells)


def why_not_numbers(engine: Engine, grid: Grid, column: str) -> SourceError:
    """The error for a column that --bins cannot cut, with a value that shows why."""
    text = sql("{column}::VARCHAR", column=name(column))
    select = sql(
        "SELECT min({text}) FILTER (coalesce({numbers}) IS NULL), max({text}) FROM {rows}",
        text=text,
        numbers=commas(way.value(text) for way in NUMBERS),
        rows=grid.rows,
    )
    [(odd, any_value)] = engine.fetch(select)
    if odd is not None:
        cause = f"{excerpt(odd)} is no number. Mend it, or call it missing with --null"
    elif any_value is None:
        cause = "it has no values. Leave it out with --ignore"
    else:
        cause = (
            f"the decimal mark in numbers such as {excerpt(any_value)} is unclear. Give --decimal"
        )
    return SourceError(f"--bins cannot cut {column}: {cause}.")


def _tidy_text(text: Sql, marks: Sequence[str]) -> Sql:
    """Trimmed, with composed accents, and NULL if it is empty or marks a missing value."""
    tidy = render("sources/tidy_text", text=text)
    for mark in dict.fromkeys(("", *marks)):
        tidy = sql("nullif({tidy}, {mark})", tidy=tidy, mark=literal(mark))
    return tidy


def _allowed(
    column: str, roles: Roles, categories: Sequence[str], options: SourceOptions
) -> Sequence[Spelling]:
    if column == roles.item or column in categories:
        return [INTEGER]
    if column in roles.tid + roles.kept:
        return [INTEGER, *DATES]  # as decimals, 1.1 and 1.10 would be one key
    return [
        way
        for way in NUMBERS + DATES
        if not options.decimal or way.decimal in (None, options.decimal)
    ]


def _all_match(way: Spelling, cells: set[str]) -> bool:
    return all(map(re.compile(way.pattern).fullmatch, cells))


def _odd_one_out(column: str, cells: set[str], allowed: Sequence[Spelling]) -> list[str]:
    """A note on a column of amounts that one word keeps from being numbers."""
    numbers = [way for way in allowed if way.decimal]
    odd = [cell for cell in cells if not any(_all_match(way, {cell}) for way in numbers)]
    if len(odd) == 1 and len(cells) > 3 and not odd[0].isdigit():
        return [f"{column} is read as text, since it holds {excerpt(odd[0])}; see --null."]
    return []


def _tidied(grid: Grid, sample: Sample, options: SourceOptions) -> Sql:
    columns = (
        sql("{text} AS {column}", text=_tidy_text(name(c), options.null), column=name(c))
        if c in sample
        else name(c)
        for c in grid.columns
    )
    return sql("(SELECT {columns} FROM {rows})", columns=commas(columns), rows=grid.rows)


def _stage(engine: Engine, grid: Grid, tidied: Sql, choices: Choices) -> Table:
    values = {c: ways[0].value(name(c)) for c, ways in choices.items() if ways}
    aliases = {c: name(f"{OWN_PREFIX}value_{n}") for n, c in enumerate(values)}
    select = render(
        "sources/typed_rows",
        columns=commas(
            sql("{value} AS {column}", value=aliases.get(c, name(c)), column=name(c))
            for c in grid.columns
        ),
        misfits=joined(
            " OR ",
            [sql("false")]
            + [
                sql("{value} IS NULL AND text.{column} IS NOT NULL", value=alias, column=name(c))
                for c, alias in aliases.items()
            ],
        ),
        flag=_MISFIT,
        values=commas(
            [sql("*")] + [sql("{v} AS {a}", v=values[c], a=alias) for c, alias in aliases.items()]
        ),
        rows=tidied,
    )
    return engine.build("typed_rows", select)


def _proven(engine: Engine, tidied: Sql, choices: Choices) -> tuple[Choices, list[str]]:
    """For each column, the first spelling that fits every row and that no rival disputes."""
    open_ = {column: ways for column, ways in choices.items() if ways}
    tests = (commas(_verdict(name(column), way) for way in ways) for column, ways in open_.items())
    lists = commas(sql("[{tests}]", tests=test) for test in tests)
    [verdicts] = engine.fetch(sql("SELECT {lists} FROM {rows}", lists=lists, rows=tidied))
    proven: Choices = {column: [] for column in choices}
    doubts = []
    for (column, ways), found in zip(open_.items(), verdicts, strict=True):
        fitting = {way: v["disputed"] for way, v in zip(ways, found, strict=True) if v["fits"]}
        for way, disputed in list(fitting.items())[:1]:
            if disputed and _RIVALS[way] in fitting:
                step = "give --decimal" if way.decimal else "use strptime in a filter"
                doubts.append(
                    f"{column} is read as text, since {excerpt(disputed)} is ambiguous; {step}."
                )
            else:
                proven[column] = [way]
    return proven, doubts


def _verdict(text: Sql, way: Spelling) -> Sql:
    rival = _RIVALS[way].value(text) if way in _RIVALS else sql("NULL")
    return render("sources/spelling_verdict", text=text, value=way.value(text), rival=rival)
