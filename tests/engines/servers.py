"""Reach the PostgreSQL server and start the Spark session that tests and benchmarks share."""

import contextlib
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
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

    def new_database(self, options=""):
        database = f"armine_{secrets.token_hex(4)}"
        url = self.new_role(database)
        self.connection.execute(f"CREATE DATABASE {database} OWNER {self.roles[-1]} {options}")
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
def pooler(url):
    """The URL of a PgBouncer in transaction mode, whose clients share two server connections."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not program:
        pytest.skip("pgbouncer is not installed; see .ci/servers")
    server, port = urlsplit(url), _free_port()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        Path(folder, "users").write_text(f'"{server.username}" "{server.password}"\n')
        Path(folder, "ini").write_text(
            f"[databases]\n* = host={server.hostname} port={server.port}\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = scram-sha-256\nauth_file = {folder}/users\n"
            "pool_mode = transaction\ndefault_pool_size = 2\nserver_round_robin = 1\n"
        )
        user = "nobody" if os.getuid() == 0 else None  # it refuses to run as root
        with subprocess.Popen([program, "-q", f"{folder}/ini"], user=user) as process:
            try:
                while process.poll() is None and not _listens(port):
                    time.sleep(0.02)
                yield url.replace(f":{server.port}/", f":{port}/")
            finally:
                process.terminate()


def _listens(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@contextlib.contextmanager
def spark_session(folder, tuning=SMALL_DATA):
    """A session that also serves Spark Connect on loopback, at `connect_url(session)`."""
    master = _setting("ARMINE_TEST_SPARK", "pyspark")
    from pyspark import __version__
    from pyspark.sql import SparkSession

    os.environ |= {"SPARK_LOCAL_IP": "127.0.0.1", "PYSPARK_PYTHON": sys.executable}
    settings = {
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.log.level": "OFF",
        "spark.sql.shuffle.partitions": "2",
        "spark.sql.warehouse.dir": str(folder / "warehouse"),
    }
    if not __version__.startswith("3."):  # whose package has no server for Spark Connect
        settings["spark.plugins"] = "org.apache.spark.sql.connect.SparkConnectPlugin"
        settings["spark.connect.grpc.binding.address"] = "127.0.0.1"
        settings["spark.connect.grpc.binding.port"] = str(_free_port())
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
