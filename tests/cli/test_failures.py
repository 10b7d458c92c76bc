"""Whatever goes wrong, the user gets one line, and the source and earlier results stay whole."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import duckdb
import pytest

from armine_sql.scratch import scratch_folder
from tests.cli.driving import ROOT, cli, database, process, query, start

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")

SIGNAL_AT = """
import os
from armine_sql.engines.duckdb.engine import DuckDBEngine
execute, signals = DuckDBEngine.execute, [{number}]
def signalling(engine, statement, **options):
    if {marker!r} in statement.text and signals:
        os.kill(os.getpid(), signals.pop())
    return execute(engine, statement, **options)
DuckDBEngine.execute = signalling
"""
FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({0}, {0}))"


def contents(path):
    objects = query(path, "SELECT table_schema, table_name FROM information_schema.tables")
    views = ("transactions", "armine.rules", "armine.itemsets", "armine.run")
    return sorted(objects), [query(path, f"FROM {view} ORDER BY ALL") for view in views]


@pytest.fixture
def mined(books):
    assert cli("run", books, "--minsup", 3, "-q").status == 0
    return books


@pytest.mark.parametrize(
    ("arguments", "status", "phrase"),
    [
        ("run absent.duckdb --minsup 3", 1, "absent.duckdb"),
        ("run absent.csv --minsup 3", 1, "absent.csv"),
        ("rules absent.duckdb", 1, "absent.duckdb"),
        ("rules lines.csv", 1, "--save"),
        ("run books.duckdb --minsup 3 --table absent", 1, "transactions"),
        ("run books.duckdb --minsup 3 --item absent", 1, "tid, item"),
        ("run books.duckdb --minsup 1 --filter absent>1", 1, "absent"),
        ("run books.duckdb --minsup 1 --max-rules 5", 1, "--minconf"),
        ("run books.duckdb --minsup 2.5", 2, "--minsup 2.5"),
        ("run books.duckdb --minsup -1", 2, "--minsup -1"),
        ("run books.duckdb --minsup 3 --minconf 60", 2, "60%"),
        ("run books.duckdb --minsup 3 --max-len two", 2, "--max-len"),
        ("run books.duckdb --minsup 1 --output rules.txt", 2, ".csv"),
        ("run books.duckdb --minsup 1 --save lines.csv", 2, "not a DuckDB file"),
        ("run books.duckdb", 2, "--minsup"),
        ("run books.duckdb --minsupp 3", 2, "--minsup"),
        ("run", 2, "armine-sql run --help"),
        ("rnu", 2, "'run'"),
    ],
)
def test_a_mistake_changes_nothing(books, arguments, status, phrase):
    Path("lines.csv").write_text("tid,item\n1,x\n")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    cli(*arguments.split()).check_refusal(status, phrase)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
@pytest.mark.parametrize("marker", ["antecedent_id", "CREATE OR REPLACE VIEW"])
def test_a_signal_while_mining_or_publishing(mined, marker, name):
    before, number = contents(mined), int(getattr(signal, name))
    hook = SIGNAL_AT.format(marker=marker, number=number)
    outcome = process("run", mined, "--minsup", 1, before=hook)
    expected = (130, "Interrupted.\n") if name == "SIGINT" else (-number, "")
    assert (outcome.status, outcome.err) == expected
    assert contents(mined) == before
    assert cli("run", mined, "--minsup", 1).status == 0


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_stops_a_long_statement_and_removes_the_new_file(books, name):
    endless = "SELECT 1 AS tid, 1 AS item FROM range(1000000000000) AS t(i) WHERE hash(i) = 1"
    # With one thread, DuckDB is sure to run the statement on the thread that handles signals.
    options = ("--minsup", 1, "--query", endless, "--save", "new.duckdb", "--threads", 1)
    with start("run", books, *options, "--show-sql") as running:
        try:
            next(line for line in running.stdout if line.startswith("CREATE TEMP TABLE"))
            time.sleep(0.3)
            running.send_signal(getattr(signal, name))
            _, err = running.communicate(timeout=30)
        finally:
            running.kill()
    assert (running.returncode, err) == (130, "Interrupted.\n")
    assert list(Path().iterdir()) == [Path(books.name)]


@posix
def test_a_full_disk_while_publishing():
    path = database("long.duckdb", [list("ABCDEFGHIJ")] * 2)
    cli("run", path, "--minsup", 2, "--max-len", 2, "-q")
    before = contents(path)
    outcome = process("run", path, "--minsup", 2, before=FULL_DISK.format(50_000))
    outcome.check_refusal(1, "File too large")
    assert contents(path) == before


@posix
@pytest.mark.parametrize("file", ["rules.csv", "rules.xlsx"])
def test_a_full_disk_while_writing_keeps_the_old_file(shop, file):
    cli("rules", shop, "-o", file, "--limit", 1)
    old = Path(file).read_bytes()
    process("rules", shop, "-o", file, before=FULL_DISK.format(20_000)).check_refusal(1, file)
    assert [(path.name, path.read_bytes()) for path in Path().iterdir()] == [(file, old)]


def test_a_locked_database(mined):
    with duckdb.connect(mined):
        process("run", mined, "--minsup", 1).check_refusal(1, "Another program has the file open")


@posix
def test_a_read_only_database(mined):
    before = mined.read_bytes()
    mined.chmod(0o444)
    if os.access(mined, os.W_OK):
        pytest.skip("permissions do not bind this user")
    cli("run", mined, "--minsup", 1).check_refusal(1, "--save")
    assert len(cli("rules", mined).rows) == 60
    assert cli("run", mined, "--minsup", 1, "--save", "other.duckdb").status == 0
    assert mined.read_bytes() == before


@posix
def test_a_reader_that_leaves_early_is_no_error(shop):
    with start("rules", shop) as running:
        assert running.stdout.readline().startswith("rule_id,")
        running.stdout.close()
        assert (running.stderr.read(), running.wait()) == ("", 0)


@posix
def test_a_run_outlives_the_reader_of_its_sql(books):
    with start("run", books, "--minsup", 3, "--show-sql", "--quiet") as running:
        running.stdout.close()
        assert (running.stderr.read(), running.wait()) == ("", 0)
    assert len(cli("rules", books).rows) == 60


def test_a_misplaced_url_is_echoed_without_its_password():
    outcome = cli("rules", "shop.duckdb", "postgresql://ann:secret@localhost/db")
    outcome.check_refusal(2, "ann:***@localhost")


@posix
def test_signals_at_random_moments():
    line = [sys.executable, "-m", "tests.benchmarks.signals", "5"]
    done = subprocess.run(line, cwd=ROOT, capture_output=True, text=True, check=False)
    assert "5 signals: 0 ended badly" in done.stdout, done.stdout + done.stderr


def test_no_view_is_recursive(mined):
    """DuckDB can hang if a recursive statement is interrupted."""
    texts = query(mined, "SELECT sql FROM duckdb_views() WHERE NOT internal")
    assert texts and not any("RECURSIVE" in text for (text,) in texts)


@posix
def test_the_draft_of_a_killed_export_is_swept_by_the_next(mined):
    hook = SIGNAL_AT.format(marker="COPY", number=int(signal.SIGKILL))
    assert process("rules", mined, "-o", "rules.csv", before=hook).status == -signal.SIGKILL
    [abandoned] = Path().glob(".armine-*")
    assert cli("itemsets", mined, "-o", "other.csv").status == 0
    assert not abandoned.exists()
    with scratch_folder(Path()) as in_use:
        assert cli("itemsets", mined, "-o", "other.csv").status == 0
        assert in_use.is_dir()


@pytest.mark.parametrize(
    ("arguments", "flag"),
    [
        ("run books.duckdb --minsup 3 --by a --by b", "--by"),
        ("run books.duckdb --minsup 3 --item a --item=b", "--item"),
        ("run books.duckdb --minsup 3 --minsup 4", "--minsup"),
        ("rules books.duckdb -o a.csv --output b.csv", "--output"),
        ("rules books.duckdb --where lift>1 --where support>0", "--where"),
        ("recommend books.duckdb --cart A --segment a --segment b", "--segment"),
        ("load books.duckdb a.csv --table a --table b", "--table"),
        ("sql --dialect spark --dialect duckdb", "--dialect"),
    ],
)
def test_a_flag_of_one_value_is_not_repeated(arguments, flag):
    cli(*arguments.split()).check_refusal(2, f"{flag} takes one value")


@pytest.mark.parametrize(
    "arguments",
    [
        "rules --where absent>1",
        "rules --where lift>",
        "rules --where lift>'x'",
        "rules -o out.xlsx --where absent(1)",
        "itemsets --where sum(size)>1",
        "recommend --cart A --where absent",
        "compare armine armine --where absent",
        "run --minsup 1 --filter absent>1",
        "run --minsup 1 --filter item>1",
        "run --minsup 1 --value absent*2",
        "run --minsup 1 --query SELEC",
    ],
)
def test_faulty_sql_is_blamed_on_its_flag(mined, arguments):
    command, *rest = arguments.split()
    outcome = cli(command, mined, *rest)
    outcome.check_refusal(1, rest[-2])
    assert outcome.err.count("Error") == 1
