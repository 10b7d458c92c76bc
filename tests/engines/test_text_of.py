"""An item has one text, and so one key, on every engine and under any setting."""

import pytest

from armine_sql.engines.connecting import connect
from armine_sql.templates import Sql

UNUSUAL_SETTINGS = {
    "duckdb": ["SET TimeZone = 'Europe/Paris'"],
    "postgres": [
        "SET TimeZone = 'Europe/Paris'",
        "SET DateStyle = 'German'",
        "SET extra_float_digits = 0",
    ],
    "spark": ["SET TIME ZONE 'Europe/Paris'"],
}
# For each type, values as they are typed and the text that each must get.
TEXTS = {
    "VARCHAR": {"1.50": "1.50", "T": "T"},
    "BIGINT": {"-100": "-100"},
    "BOOLEAN": {"true": "true"},
    "DOUBLE": {
        "10000000": "10000000",
        "-0.0": "0",
        "1152921504606846976": "1152921504606846976",
        "-2.5e21": "-2500000000000000000000",
        "12345678.5": "12345678.5",
        "0.30000000000000004": "0.30000000000000004",
        "1.5e-7": "0.00000015",
        "NaN": "nan",
        "-Infinity": "-inf",
    },
    "REAL": {"0.1": "0.1", "123456792": "123456792"},
    "DECIMAL(30, 9)": {"100": "100", "0": "0", "1.50": "1.5", "0.00000001": "0.00000001"},
    "DATE": {"2024-02-03": "2024-02-03"},
    "TIMESTAMP": {"2024-02-03 04:05:00.50": "2024-02-03 04:05:00.5"},
    "TIMESTAMPTZ": {  # both are half past two in Paris
        "2024-10-27 02:30:00+02:00": "2024-10-27 00:30:00",
        "2024-10-27 02:30:00+01:00": "2024-10-27 01:30:00",
    },
}


@pytest.fixture(params=UNUSUAL_SETTINGS)
def engine(request):
    con = request.getfixturevalue("con" if request.param == "duckdb" else request.param)
    for statement in UNUSUAL_SETTINGS[request.param]:
        (con.sql if request.param == "spark" else con.execute)(statement)
    yield connect(con)
    if request.param == "spark":
        con.sql("RESET spark.sql.session.timeZone")


def test_the_text_is_the_same_whether_or_not_the_type_is_known(engine):
    for kind, texts in TEXTS.items():
        values = ", ".join(f"({n}, CAST('{typed}' AS {kind}))" for n, typed in enumerate(texts))
        rows = f"(VALUES {values}, (NULL, NULL)) AS line (place, item)"
        found = engine.type_of(Sql(f"SELECT item FROM {rows}"))
        live, script = (engine.dialect.text_of(Sql("item"), one).text for one in (found, None))
        select = Sql(f"SELECT {live} AS live, {script} AS script FROM {rows} ORDER BY place ASC")
        assert engine.fetch(select) == [(text, text) for text in [*texts.values(), None]], kind
