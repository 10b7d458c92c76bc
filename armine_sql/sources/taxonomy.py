"""The old name of `opening.open_taxonomy`."""

from armine_sql.engines.base import Engine
from armine_sql.options.reading import SourceOptions
from armine_sql.sources import opening
from armine_sql.sources.source import Source


def open_taxonomy(engine: Engine, taxonomy: str) -> Source:
    return opening.open_taxonomy(engine, taxonomy, SourceOptions())
