"""Fill the HTML templates: a page that asks for no other file, and a notebook's summary."""

import base64
import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jinja2

from armine_sql.analysis.ordering import texts
from armine_sql.analysis.summary import Summary, summarize
from armine_sql.credentials import masked
from armine_sql.errors import OptionError, blaming
from armine_sql.export.report.payload import payload
from armine_sql.export.report.selection import select_rules
from armine_sql.export.target import check_target, replacing
from armine_sql.options.declare import flag
from armine_sql.options.questions import Reporting
from armine_sql.store.stored import Stored
from armine_sql.version import VERSION

_SIGNATURE = b'<meta name="generator" content="armine-sql'
_SIGNED_WITHIN = 200  # bytes
# In the order in which they run, as one script.
_SCRIPTS = (
    *("text", "rules", "search", "view", "filters", "suggestions", "segments", "groups"),
    *("findings", "notices", "items", "table", "detail", "sharing"),
    *("charts", "scatter", "layout", "network", "main"),
)
_STYLES = ("page", "phone", "paper")
# The options that change what a rule means. The others may name private files or queries.
_TELLING = (
    *("filter", "top", "max_len", "max_consequent", "across", "value"),
    *("antecedent", "consequent", "contains", "exclude"),
)
_ASSETS = Path(__file__).parent / "assets"
_HTML = jinja2.Environment(
    loader=jinja2.FileSystemLoader(_ASSETS),
    undefined=jinja2.StrictUndefined,
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)
_HTML.filters["grouped"] = "{:,}".format


@dataclass(frozen=True, repr=False)
class Report:
    """A page that has been written. `scope` says which of the run's rules it holds."""

    path: Path
    scope: str

    def __repr__(self) -> str:
        return f"Wrote {self.path}. {self.scope}"


def notebook_summary(summary: Summary, by: str | None) -> str:
    rows = summary.best.records()
    return _HTML.get_template("notebook.html").render(summary=summary, rows=rows, by=by)


def write_report(stored: Stored, path: Path, asked: Reporting, *, replace: bool) -> Report:
    if path.suffix.lower() not in (".html", ".htm"):
        raise OptionError(f"--output {path} would not open in a browser. End its name in .html.")
    check_target(path, _is_report, replace=replace)
    with replacing(path) as draft, blaming(where=asked.where):
        page, scope = stored.from_one_run(lambda run: _page(run, asked))
        draft.write_text(page, encoding="utf-8", errors="replace", newline="\n")
    return Report(path, scope)


def _page(stored: Stored, asked: Reporting) -> tuple[str, str]:
    """The HTML, and which of the run's rules it holds."""
    summary, options = summarize(stored, 0, names_items=not asked.where), stored.options
    selection = select_rules(stored, asked.where, int(asked.limit), summary.totals.rules)
    script = '"use strict";\n' + _joined(_SCRIPTS, "js") if selection.rules else ""
    page = _HTML.get_template("page.html").render(
        title=asked.title or f"What goes together in {masked(summary.totals.source)}",
        summary=summary,
        options=options,
        settings=_settings(options),
        scope=selection.scope,
        data=selection.rules and payload(stored, selection, asked),
        style=_joined(_STYLES, "css"),
        script=script,
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        version=VERSION,
    )
    return page, selection.scope


def _is_report(path: Path) -> bool:
    with path.open("rb") as file:
        return _SIGNATURE in file.read(_SIGNED_WITHIN)


def _settings(options: dict[str, Any]) -> list[str]:
    given = [key for key in _TELLING if key in options]
    return [f"{flag(key)} “{masked(text)}”" for key in given for text in texts(options[key])]


def _joined(files: tuple[str, ...], suffix: str) -> str:
    return "\n".join((_ASSETS / f"{file}.{suffix}").read_text(encoding="utf-8") for file in files)
