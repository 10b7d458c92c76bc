"""Results in the column layout of mlxtend, for code that expects it."""

from typing import Any

from armine_sql.errors import OptionError
from armine_sql.export.extras import library
from armine_sql.store.stored import Stored

_SETS = {"rules": ("antecedents", "consequents"), "itemsets": ("itemsets",)}


def mlxtend_frame(stored: Stored, view: str) -> Any:
    if view not in tuple(_SETS):
        raise OptionError(f"mlxtend has no layout for {view!r}. Choose rules or itemsets.")
    pandas, engine = library("pandas", "pandas"), stored.engine
    select = stored.layout.render(f"export/mlxtend#{view}", view=stored.view(view))
    frame = pandas.DataFrame(engine.fetch(select), columns=list(engine.columns(select)))
    return frame.assign(**{column: frame[column].map(frozenset) for column in _SETS[view]})
