"""One function masks credentials, and every error goes through it."""

import traceback

import pytest

import armine_sql
from armine_sql.credentials import masked, storable


@pytest.mark.parametrize(
    "shown",
    [
        "postgresql://ann:***@host:5432/db",
        "postgresql://host:5432/db?password=***&a=b",
        "sc://host:15002/;token=***;use_ssl=true",
        "https://***@example.org/a.csv",
        "'https://example.org/a.csv?X-Amz-Signature=***&v=1'",
        "'az://box/a.csv?sv=1&sig=***'",
        "password=*** host=y",
        "host=y password = *** port=1",
        "password='***' host=y",
        "postgres_scan('host=y password=''***'' port=1', 'public', 't')",
        "postgres_scan('host=y password=***', 'public', 't')",
        "Server=y;Pwd={***};Uid=ann",
        "AccountName=a;AccountKey=***;",
        '{"api_key": "***", "a": 1}',
        "\"Password\" <> '***' AND price > 1",
        "user_password IN ('***', '***')",
        "f(token := '***')",
        "CREATE SECRET (KEY_ID '***', SECRET '***')",
        "MAP {'Authorization': '***'}",
        "md5(lower(email) || '***') < '8'",
        "sha256(concat(lower(trim(left(email, 9))), ':', '***')) < 'a'",
        "pgp_sym_decrypt(price, '***')::int * 2",
    ],
)
def test_a_credential_is_masked(shown):
    assert masked(shown.replace("***", "hunter2")) == shown
    assert masked(shown) == shown


@pytest.mark.parametrize(
    ("shown", "secret"),
    [
        ("postgresql://ann:***@host/db", "p@ss/w:rd"),
        ("postgresql://ann:***@host/db", "two words"),
        ("password='***' host=y", r"it\'s two"),
        ("password = '***' AND a", "it''s two"),
        ("password=*** host=y", "a&b;c"),
        ("check('***')", "AKIA" + "A1" * 8),
        ("check('Bearer ***')", "abc.def-123"),
    ],
)
def test_an_awkward_credential_is_masked_whole(shown, secret):
    assert masked(shown.replace("***", secret)) == shown


@pytest.mark.parametrize(
    "text",
    [
        "postgresql://ann@host:5432/db",
        "postgresql://host:5432/db is not ann@example.org's",
        "password authentication failed for user 'ann'",
        "product = 'Sea salt' AND compass = 'north'",
        "There is no column 'token'. Choose from 'a', 'b'.",
        'line."token" = other."token"',
    ],
)
def test_other_text_is_left_alone(text):
    assert masked(text) == text


def test_options_are_stored_without_query_or_credential():
    given = {"query": "FROM t", "filter": "pwd = 'x'", "exclude": ("token=the",), "minsup": 2}
    assert storable(given) == given | {"query": "***", "filter": "pwd = '***'"}


def test_neither_an_error_nor_its_causes_quote_a_password(con):
    con.execute("CREATE TABLE t AS SELECT 1 AS tid, 1 AS item, 1 AS password")
    condition = "password = 'hunter2'"
    with pytest.raises(armine_sql.ArmineError) as raised:
        armine_sql.mine(con, "t", minsup=1, filter=condition)
    told = "".join(traceback.format_exception(raised.value)) + repr(vars(raised.value))
    assert "***" in told and "hunter2" not in told
