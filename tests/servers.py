"""Real MongoDB and RabbitMQ servers on free loopback ports, with their data in a given folder."""

import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

HOST = "127.0.0.1"
# Where `make test` installs them.
INSTALLED = Path.home() / ".cache/newsloom-servers/bin"
SEARCH_PATH = os.pathsep.join([os.environ.get("PATH", os.defpath), str(INSTALLED)])
_SECONDS_TO_START = 120


def free_ports(count):
    sockets = [socket.create_server((HOST, 0)) for _ in range(count)]
    ports = [each.getsockname()[1] for each in sockets]
    for each in sockets:
        each.close()
    return ports


def program(name):
    found = shutil.which(name, path=SEARCH_PATH)
    if found is None:
        pytest.skip(f"{name} is not on PATH. With micromamba, make test installs it.")
    return found


class Server:
    """Runs from entering to leaving. It keeps its port and its data from one start to the next."""

    def __init__(self, folder, port, command, environment=None):
        folder.mkdir(parents=True, exist_ok=True)
        self.port = port
        self._log = folder / f"{Path(command[0]).name}.log"
        self._command = [str(part) for part in command]
        self._environment = os.environ | {"PATH": SEARCH_PATH} | (environment or {})
        self._process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(
                self._command,
                env=self._environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        deadline = time.monotonic() + _SECONDS_TO_START
        while not self._is_listening():
            if self._process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"No server started:\n{self._log.read_text()[-3000:]}")
            time.sleep(0.05)

    def stop(self):
        """Shuts it down cleanly."""
        self._process.terminate()
        self._process.wait(_SECONDS_TO_START)
        self._process = None

    def kill(self):
        """Ends it as a crash would."""
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                process.send_signal(signal.SIGKILL)
        if self._process:
            self._process.wait()
            self._process = None
            while self._is_listening():
                time.sleep(0.01)

    def restart(self):
        """After a crash, unless it was stopped first."""
        self.kill()
        self.start()

    def processes(self):
        if self._process is None or self._process.poll() is not None:
            return []
        parent = psutil.Process(self._process.pid)
        return [parent, *parent.children(recursive=True)]

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex((HOST, self.port)) == 0


class Mongo(Server):
    """A lone server, or the only member of a replica set."""

    def __init__(self, folder, *, replica_set=False):
        pytest.importorskip("pymongo", reason="The cluster extra is not installed.")
        (port,) = free_ports(1)
        command = [program("mongod"), "--dbpath", folder, "--bind_ip", HOST, "--port", port]
        command += ["--nounixsocket", "--wiredTigerCacheSizeGB", "0.5", "--quiet"]
        command += ["--setParameter", "diagnosticDataCollectionEnabled=false"]
        super().__init__(folder, port, command + ["--replSet", "desk"] * replica_set)
        self._needs_members = replica_set

    def url(self, database="newsloom"):
        return f"mongodb://{HOST}:{self.port}/{database}"

    def client(self):
        from pymongo import MongoClient

        return MongoClient(self.url(), directConnection=True)

    def start(self):
        super().start()
        if self._needs_members:
            members = [{"_id": 0, "host": f"{HOST}:{self.port}"}]
            with self.client() as client:
                client.admin.command("replSetInitiate", {"_id": "desk", "members": members})
                while not client.admin.command("hello")["isWritablePrimary"]:
                    time.sleep(0.05)
            self._needs_members = False


class Rabbit(Server):
    """With a port mapper of its own, since the one that Erlang starts would outlive it."""

    def __init__(self, folder):
        port, mapper_port, node_port = free_ports(3)
        environment = {
            "HOME": folder,
            "ERL_EPMD_ADDRESS": HOST,
            "ERL_EPMD_PORT": mapper_port,
            "ERL_CRASH_DUMP": folder / "crash.dump",
            "ERL_AFLAGS": "-start_epmd false -kernel inet_dist_use_interface {127,0,0,1}",
            # One scheduler, which does not spin while it waits.
            "RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS": "+S 1:1 +sbwt none +sbwtdcpu none +sbwtdio none",
            "RABBITMQ_NODENAME": f"rabbit{port}@localhost",
            "RABBITMQ_DIST_PORT": node_port,
            "RABBITMQ_CONFIG_FILE": folder / "rabbitmq.conf",
            "RABBITMQ_CONF_ENV_FILE": folder / "rabbitmq-env.conf",
            "RABBITMQ_ENABLED_PLUGINS_FILE": folder / "plugins",
            "RABBITMQ_MNESIA_BASE": folder / "data",
            "RABBITMQ_LOG_BASE": folder / "log",
        }
        environment = {name: str(value) for name, value in environment.items()}
        super().__init__(folder, port, [program("rabbitmq-server")], environment)
        self._mapper = Server(folder, mapper_port, [program("epmd")], environment)
        (folder / "plugins").write_text("[].\n")
        (folder / "rabbitmq.conf").write_text(
            f"listeners.tcp.1 = {HOST}:{port}\ndistribution.listener.interface = {HOST}\n"
        )
        self.url = f"amqp://guest:guest@{HOST}:{port}/"

    def __enter__(self):
        self._mapper.start()
        try:
            return super().__enter__()
        except BaseException:
            self._mapper.kill()
            raise

    def __exit__(self, *_):
        self.kill()
        self._mapper.kill()
