"""Types the manual's commands into Bash, with servers on loopback in place of every other host."""

import os
import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

# Installing is tested in test_packaging.py, and the benchmarks need data that is not here.
_NOT_TYPED = re.compile(r"make |pip install |\. \.venv|python -m benchmarks")
# The commands that go on until they are stopped, and the line by which each says that it is up.
_STAYS_UP = re.compile(r"newsloom (serve|sentiment serve|worker)\b")
_IS_UP = re.compile(r" is at (\S+)/$|has started")
_ADDRESS = re.compile(r"://(?:[^/@\s]*@)?([^/:\s]+)|\b([\w-]+\.(?:com|org|net|social|example))\b")
_PASSWORD = "a long and secret password\n"


class Shell(ExitStack):
    """`stand_ins` maps what the manual writes to what is typed. It stops its servers on leaving."""

    def __init__(self, folder, environment, stand_ins):
        super().__init__()
        self.folder, self.stand_ins = folder, stand_ins
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        self.environment = os.environ | environment | {"PATH": path, "no_proxy": "127.0.0.1"}

    def type(self, script):
        """Fails at the first command that does."""
        lines = script.replace("\\\n", " ").splitlines()
        for command in (re.sub(r"\s+# .*", "", line) for line in lines):
            if command and not _NOT_TYPED.match(command):
                self._type(command)

    def _type(self, command):
        for written, typed in self.stand_ins.items():
            command = command.replace(written, typed)
        hosts = {"".join(found) for found in _ADDRESS.findall(command)}
        assert hosts <= {"127.0.0.1"}, f"This needs a stand-in on loopback: {command}"
        if variable := re.fullmatch(r"export (\w+)=(\S+)", command):
            self.environment[variable[1]] = variable[2]
        elif _STAYS_UP.match(command):
            self._start(command)
        else:
            self._run(command.replace("curl ", "curl --fail-with-body "))

    def _run(self, command):
        with self._bash(command) as bash:
            output, _ = bash.communicate(_PASSWORD)
        assert bash.returncode == 0, f"$ {command}\n{output}"

    def _start(self, command):
        port = " --port 0" * ("serve" in command)
        server = self.enter_context(self._bash(f"exec {command}{port}"))
        self.callback(server.kill)
        output = ""
        for line in server.stdout:
            output += line
            if up := _IS_UP.search(line):
                self.url = up[1]
                return
        raise AssertionError(f"$ {command}\n{output}")

    def _bash(self, command):
        return subprocess.Popen(
            ["bash", "-o", "pipefail", "-c", command],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
