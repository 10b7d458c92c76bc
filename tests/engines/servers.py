"""Reach the PostgreSQL server and start the Spark session that tests and benchmarks share."""

import contextlib
import os
import secrets
import socket
import sys
from urllib.parse import urlsplit

import pytest

# On a few rows, nearly all of Spark's time goes to compiling: its queries, and itself.
SMALL_DATA = {
    "spark.driver.memory": "2g",
    "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m",
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.codegen.factoryMode": "NO_CODEGEN",
    "spark.sql.adaptive.enabled": "false",
}


def _setting(variable, module):
    if not os.environ.get(variable):
        pytest.skip(f"{variable} is not set; see .ci/servers")
    pytest.importorskip(module)
    return os.environ[variable]


class PostgresServer:
    def __init__(self, url, connection):
        self.address = urlsplit(url).netloc.rpartition("@")[2]
        self.connection = connection
        self.roles, self.databases = [], []

    def new_role(self, database):
        """The URL of a new role that may do no more than log in."""
        role, password = f"armine_{secrets.token_hex(4)}", secrets.token_hex(8)
        self.connection.execute(f"CREATE ROLE {role} LOGIN PASSWORD '{password}'")
        self.roles.append(role)
        return f"postgresql://{role}:{password}@{self.address}/{database}"

    def new_database(self):
        database = f"armine_{secrets.token_hex(4)}"
        url = self.new_role(database)
        self.connection.execute(f"CREATE DATABASE {database} OWNER {self.roles[-1]}")
        self.databases.append(database)
        return url

    def clear(self):
        for database in self.databases:
            self.connection.execute(f"DROP DATABASE {database} WITH (FORCE)")
        for role in self.roles:
            self.connection.execute(f"DROP ROLE {role}")


@contextlib.contextmanager
def postgres_server():
    url = _setting("ARMINE_TEST_POSTGRES", "psycopg")
    import psycopg

    with psycopg.connect(url, autocommit=True) as connection:
        server = PostgresServer(url, connection)
        try:
            yield server
        finally:
            server.clear()


@contextlib.contextmanager
def spark_session(folder, tuning=SMALL_DATA):
    """A session that also serves Spark Connect on loopback, at `connect_url(session)`."""
    master = _setting("ARMINE_TEST_SPARK", "pyspark")
    from pyspark.sql import SparkSession

    os.environ |= {"SPARK_LOCAL_IP": "127.0.0.1", "PYSPARK_PYTHON": sys.executable}
    settings = {
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.log.level": "OFF",
        "spark.sql.shuffle.partitions": "2",
        "spark.sql.warehouse.dir": str(folder / "warehouse"),
        "spark.plugins": "org.apache.spark.sql.connect.SparkConnectPlugin",
        "spark.connect.grpc.binding.address": "127.0.0.1",
        "spark.connect.grpc.binding.port": str(_free_port()),
    }
    session = SparkSession.builder.master(master).config(map=settings | tuning).getOrCreate()
    try:
        yield session
    finally:
        session.stop()


def connect_url(session):
    return f"sc://127.0.0.1:{session.conf.get('spark.connect.grpc.binding.port')}"


def _free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]
