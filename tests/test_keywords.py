"""In Python, a message names keywords. On the command line, it names flags."""

import pytest

import armine_sql
from armine_sql.keywords import with_keywords
from tests.cli.driving import ROOT, cli


@pytest.fixture(autouse=True)
def messages_name_flags():
    """Here they do not."""


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("Give --tid and --max-basket.", "Give `tid` and `max_basket`."),
        ("Give --skip-footer 1, or --minsup 1%.", "Give skip_footer=1, or minsup='1%'."),
        ("Give --header or --no-header.", "Give header=True or header=False."),
        ("Give --format baskets with --null 'n/a'.", "Give format='baskets' with null='n/a'."),
        ("The run's '--tid' is in `armine-sql run --tid`.", None),
        ("SELECT a--b -- remark", None),
    ],
)
def test_flags_become_keywords(written, read):
    assert with_keywords(written) == (read or written)


def test_each_reader_gets_their_own_names(con):
    cli("run", ROOT / "data/baskets.csv", "--minsup", 1, "--max-len", 0).check_refusal(
        2, "--max-len"
    )
    with pytest.raises(armine_sql.OptionError, match=r"^max_len=0 is no count"):
        armine_sql.mine(con, [["a"]], minsup=1, max_len=0)
    result = armine_sql.mine(con, [["a", "b"]], minsup=1, max_basket=5)
    with pytest.warns(UserWarning, match="The run had `max_basket`"):
        result.match([["a"]])
