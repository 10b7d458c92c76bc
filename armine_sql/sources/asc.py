"""ARMiner's .asc: numbered item names, then baskets of those numbers."""

from collections.abc import Iterator

from armine_sql.errors import SourceError
from armine_sql.sources.source import excerpt
from armine_sql.sources.text import TextFile, tidy

_Lines = Iterator[tuple[int, str]]


def asc_baskets(text: TextFile) -> Iterator[list[str]]:
    lines = ((n, line) for n, line in enumerate(map(tidy, text.lines()), 1) if line)
    names = _item_names(text, lines)
    for number, line in lines:
        if line.upper() == "END_DATA":
            return
        try:
            yield [names[code.lstrip("0")] for code in line.split()]
        except KeyError as error:
            raise SourceError(
                f"{text.name}, line {number}: {excerpt(error.args[0] or '0')} is not the number "
                "of an item. List it above BEGIN_DATA, or mend the line."
            ) from None
    raise SourceError(f"{text.name} has no END_DATA line, so it may be cut short. Check its end.")


def _item_names(text: TextFile, lines: _Lines) -> dict[str, str]:
    names: dict[str, str] = {}
    for number, line in lines:
        if line.upper() == "BEGIN_DATA":
            return names
        code, *name = line.split(maxsplit=1)
        expected = str(len(names) + 1)
        if code.lstrip("0") != expected or not name:
            raise SourceError(
                f"{text.name}, line {number}: expected {expected} and an item's name, or "
                f"BEGIN_DATA, but found {excerpt(line)}. Mend the line."
            )
        names[expected] = name[0]
    raise SourceError(f"{text.name} has no BEGIN_DATA line. Put one between items and baskets.")
