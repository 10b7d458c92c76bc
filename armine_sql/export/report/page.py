"""Put the summary, the rules and the scripts into one file that asks for nothing else."""

import base64
import hashlib
from dataclasses import dataclass
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template

from armine_sql.analysis.summary import summarize
from armine_sql.credentials import masked
from armine_sql.errors import OptionError, blaming
from armine_sql.export.report.overview import overview
from armine_sql.export.report.payload import payload
from armine_sql.export.report.selection import select_rules
from armine_sql.export.target import check_target, replacing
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


@dataclass(frozen=True, repr=False)
class Report:
    """A page that has been written. `scope` says which of the run's rules it holds."""

    path: Path
    scope: str

    def __repr__(self) -> str:
        return f"Wrote {self.path}. {self.scope}"


def write_report(
    stored: Stored, path: Path, *, title: str | None, where: str | None, limit: int, replace: bool
) -> Report:
    if path.suffix.lower() not in (".html", ".htm"):
        raise OptionError(f"--output {path} would not open in a browser. End its name in .html.")
    check_target(path, _is_report, replace=replace)
    with replacing(path) as draft, blaming(where=where):
        page, scope = _page(stored, title, where, limit)
        draft.write_text(page, encoding="utf-8", errors="replace", newline="\n")
    return Report(path, scope)


def _is_report(path: Path) -> bool:
    with path.open("rb") as file:
        return _SIGNATURE in file.read(_SIGNED_WITHIN)


def _page(stored: Stored, title: str | None, where: str | None, limit: int) -> tuple[str, str]:
    """The page, and its statement of which rules it holds."""
    summary = summarize(stored, count=0)
    selection = select_rules(stored, where, limit, summary.totals.rules)
    body, script = _asset("empty.html"), ""
    if selection.rules:
        data = payload(stored, selection, narrowed=bool(where))
        body = Template(_asset("explorer.html")).substitute(data=data)
        script = "\n".join(['"use strict";', *(_asset(f"{file}.js") for file in _SCRIPTS)])
    page = Template(_asset("page.html")).substitute(
        policy=_policy(script),
        title=escape(title or f"What goes together in {masked(summary.totals.source)}"),
        style="\n".join(_asset(f"{file}.css") for file in _STYLES),
        overview=overview(summary, stored.options),
        scope=escape(selection.scope),
        body=body,
        version=VERSION,
        script=script and f"<script>{script}</script>",
    )
    return page, selection.scope


def _policy(script: str) -> str:
    """The browser then refuses every request, and any script but this."""
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return (
        f"default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline'; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )


def _asset(file: str) -> str:
    return (files(__package__) / "assets" / file).read_text(encoding="utf-8")
