"""Types the manual's commands into Bash, with servers on loopback in place of every other host."""

import os
import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

# Installing is tested in test_packaging.py, and the benchmarks need data that is not here.
_NOT_TYPED = re.compile(r"make |pip install |git clone |cd |\. \.venv|python -m benchmarks")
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
        self.environment = os.environ | environment | {"PATH": path, "no_proxy": "*"}

    def type(self, script):
        """Fails at the first command that does. Returns what the commands printed."""
        lines = script.replace("\\\n", " ").splitlines()
        commands = [re.sub(r"\s+# .*", "", line) for line in lines]
        return "".join(self._type(each) for each in commands if each and not _NOT_TYPED.match(each))

    def _type(self, command):
        for written, typed in self.stand_ins.items():
            command = command.replace(written, typed)
        hosts = {"".join(found) for found in _ADDRESS.findall(command)}
        assert hosts <= {"127.0.0.1"}, f"This needs a stand-in on loopback: {command}"
        if variable := re.fullmatch(r"export (\w+)=(\S+)", command):
            self.environment[variable[1]] = variable[2]
            return ""
        if _STAYS_UP.match(command):
            return self._start(command)
        with self._bash(
            command.replace("curl ", "curl --fail-with-body "), subprocess.PIPE
        ) as bash:
            output, errors = bash.communicate(_PASSWORD)
        assert bash.returncode == 0, f"$ {command}\n{output}{errors}"
        return output

    def _start(self, command):
        port = " --port 0" * ("serve" in command)
        server = self.enter_context(self._bash(f"exec {command}{port}", subprocess.STDOUT))
        self.callback(server.kill)
        output = ""
        for line in server.stdout:
            output += line
            if up := _IS_UP.search(line):
                self.url = up[1]
                return output
        raise AssertionError(f"$ {command}\n{output}")

    def _bash(self, command, errors):
        return subprocess.Popen(
            ["bash", "-o", "pipefail", "-c", command],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            encoding="utf-8",
        )
