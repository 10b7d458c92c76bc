"""A result, shown to people."""

import os

from armine_sql.analysis.summary import Summary, summarize
from armine_sql.api.result.views import Views
from armine_sql.errors import ArmineError
from armine_sql.export.report.limits import DEFAULT_RULES
from armine_sql.export.report.notebook import notebook_summary
from armine_sql.export.report.page import Report, write_report
from armine_sql.export.target import as_path


class Showing(Views):
    def report(
        self,
        path: str | os.PathLike[str],
        *,
        title: str | None = None,
        where: str | None = None,
        limit: int = DEFAULT_RULES,
        replace: bool = False,
    ) -> Report:
        """Write the findings and the rules as one offline HTML page.

        The page holds the best `limit` rules that meet `where`, a condition on `rule_measures`.
        Only with `replace` may it overwrite a file that is not an earlier report.
        """
        return write_report(
            self.stored, as_path(path), title=title, where=where, limit=limit, replace=replace
        )

    def __repr__(self) -> str:
        try:
            about = self._summary(best=0).headline
        except ArmineError as error:  # debuggers also ask a result that has been closed
            about = str(error)
        return f"<Result in the schema {self.stored.schema}: {about}>"

    def _repr_html_(self) -> str | None:
        try:
            return notebook_summary(self._summary(best=10), self.stored.layout.by)
        except ArmineError:
            return None  # the notebook shows `repr` instead

    def _summary(self, best: int) -> Summary:
        # A query on a table that is gone would abort the caller's transaction.
        self.stored.check()
        return summarize(self.stored, best)
