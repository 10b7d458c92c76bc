"""The errors that armine-sql raises. Each message names the cause and the next step."""


class ArmineError(Exception):
    """The base of every error that armine-sql raises."""


class OptionError(ArmineError, ValueError):
    """An option has a bad value, or clashes with another."""


class SourceError(ArmineError):
    """The data to mine is missing, malformed or ambiguous."""


class BudgetError(ArmineError):
    """The run would find more itemsets or rules than its budget allows."""


class ResultError(ArmineError):
    """Results cannot be stored where asked, or are not where they were looked for."""


class EngineError(ArmineError):
    """The database refused a connection or a statement, which is kept in `sql`."""

    def __init__(self, message: str, sql: str | None = None) -> None:
        super().__init__(message)
        self.sql = sql
