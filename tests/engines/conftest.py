"""Real servers for the tests, which skip without them. .ci/servers sets both variables.

ARMINE_TEST_POSTGRES is the URL of a role that may create roles and databases.
ARMINE_TEST_SPARK is a master, such as local[2] or local-cluster[2,1,1024].
"""

import pytest

from armine_sql.engines.spark.dialect import SparkDialect
from armine_sql.templates import Sql
from tests.engines import servers


@pytest.fixture(scope="session")
def postgres_server():
    with servers.postgres_server() as server:
        yield server


@pytest.fixture
def postgres_url(postgres_server):
    """A new database, as its owner, who is no superuser."""
    return postgres_server.new_database()


@pytest.fixture
def postgres(postgres_url):
    """A psycopg connection to that database, in autocommit mode."""
    import psycopg

    with psycopg.connect(postgres_url, autocommit=True) as connection:
        yield connection


@pytest.fixture
def guest(postgres_server, postgres):
    """Another role's connection to the same database, with no rights yet."""
    import psycopg

    url = postgres_server.new_role(postgres.info.dbname)
    with psycopg.connect(url, autocommit=True) as connection:
        yield connection


@pytest.fixture(scope="session")
def spark_session(tmp_path_factory):
    with servers.spark_session(tmp_path_factory.mktemp("spark")) as session:
        yield session


@pytest.fixture
def deep_views():
    """For a test that reads the two views which Spark takes seconds to create."""


@pytest.fixture
def spark(spark_session, request, monkeypatch):
    """The one SparkSession, emptied after each test. Without `deep_views`, those are stubs."""
    if "deep_views" not in request.fixturenames:
        views = SparkDialect.views
        deep = dict.fromkeys(
            ["significant_rules", "rule_measures"], Sql("SELECT 1 AS _armine_none")
        )

        def shallow(dialect, publication):
            return {view: deep.get(view, one) for view, one in views(dialect, publication).items()}

        monkeypatch.setattr(SparkDialect, "views", shallow)
    yield spark_session
    for (schema,) in spark_session.sql("SHOW SCHEMAS").collect():
        if schema != "default":
            spark_session.sql(f"DROP SCHEMA `{schema}` CASCADE")
    for table in spark_session.sql("SHOW TABLES").collect():
        if not spark_session.catalog.dropTempView(table.tableName):
            spark_session.sql(f"DROP TABLE `{table.tableName}`")
