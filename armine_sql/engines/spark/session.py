"""A SparkSession, ours or the caller's: jobs, settings and errors.

It may be classic or Spark Connect, from Spark 3.5 on, on a cluster that forbids some of this.
"""

import contextlib
import secrets
from collections.abc import Iterator, Mapping
from types import SimpleNamespace

from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

from armine_sql.errors import EngineError

OLDEST = (3, 5)


class Session:
    def __init__(self, spark: SparkSession) -> None:
        if tuple(map(int, spark.version.split(".")[:2])) < OLDEST:
            raise EngineError(f"This is Spark {spark.version}. Use Spark 3.5 or later.")
        self._spark = spark
        self._tag = secrets.token_hex(4)  # tells our jobs from others'
        self._settings: Mapping[str, str] = {}
        self._chosen: dict[str, str | None] = {}  # what the user had set

    def chosen(self, key: str) -> str | None:
        """A setting as the user has it, whatever we have changed it to."""
        with contextlib.suppress(EngineError), translated_errors(None):
            return (
                self._chosen.get(key) if key in self._settings else self._spark.conf.get(key, None)
            )
        return None

    def use_settings(self, settings: Mapping[str, str]) -> None:
        """Change these, as far as the cluster allows, and put back any others that we changed."""
        before, self._settings = self._settings, settings
        for key in {key for key, _ in before.items() ^ settings.items()}:
            with contextlib.suppress(EngineError), translated_errors(None):
                if key not in before:
                    self._chosen[key] = self._spark.conf.get(key, None)
                if (value := settings.get(key, self._chosen.get(key))) is None:
                    self._spark.conf.unset(key)
                else:
                    self._spark.conf.set(key, value)

    @contextlib.contextmanager
    def running(self, statement: str | None) -> Iterator[None]:
        """On Ctrl-C, cancel our jobs. Classic Spark 3.5 has no tags, and cancels all itself."""
        with translated_errors(statement), contextlib.ExitStack() as undo:
            with contextlib.suppress(PySparkException, RuntimeError):
                self._spark.addTag(self._tag)
                undo.callback(self._spark.removeTag, self._tag)
                undo.push(self._cancel)
            yield

    @contextlib.contextmanager
    def active(self) -> Iterator[None]:
        """Spark Connect gives a checkpoint to the thread's active session, whichever made it."""
        slot = getattr(type(self._spark), "_active_session", SimpleNamespace())
        before, slot.session = getattr(slot, "session", None), self._spark
        try:
            yield
        finally:
            slot.session = before

    def _cancel(self, failure: type[BaseException] | None, *_: object) -> None:
        if failure and not issubclass(failure, Exception):
            self._spark.interruptTag(self._tag)


@contextlib.contextmanager
def translated_errors(statement: str | None) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # py4j cannot be imported, since pyspark-client lacks it.
        if not isinstance(error, PySparkException) and "py4j" not in type(error).__module__:
            raise
        raise EngineError(_explain(error), statement) from error


def connect(url: str) -> SparkSession:
    """Spark's messages quote the URL, token and all, so none is passed on."""
    from pyspark.sql.connect.session import SparkSession as RemoteSession

    with contextlib.suppress(PySparkException, ValueError):
        session = RemoteSession(url)
        policies = session.client.get_retry_policies()
        session.client.set_retry_policies([])  # or a wrong address takes ten minutes to fail
        session.version  # noqa: B018
        session.client.set_retry_policies(policies)
        return session  # type: ignore[return-value]
    raise EngineError(
        "Could not connect to Spark. Check that the URL is sc://host:port/;token=..., "
        "and that a Spark Connect server runs there."
    )


def _explain(error: Exception) -> str:
    """The first line, without the plan or the Java stack."""
    cause = str(getattr(error, "java_exception", error)).strip().split("\n")[0]
    cause = cause.split(" SQLSTATE")[0].rstrip(".;") + "."
    _, raised, text = cause.partition("[USER_RAISED_EXCEPTION] ")
    return text if raised else f"Spark: {cause}"
