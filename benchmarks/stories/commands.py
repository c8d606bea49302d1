"""A throwaway desk, driven through the command as a user would."""

import json
import os
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path


class CommandDesk:
    def __init__(self, home: Path, **settings: str) -> None:
        self.home = home
        variables = {f"NEWSLOOM_{name.upper()}": value for name, value in settings.items()}
        self._environment = os.environ | variables | {"NEWSLOOM_HOME": str(home)}

    def run(self, *arguments: object) -> str:
        command = [sys.executable, "-m", "newsloom", *map(str, arguments)]
        return subprocess.check_output(command, env=self._environment, encoding="utf-8")

    def import_rows(self, kind: str, rows: Iterable[dict]) -> None:
        file = self.home / f"{kind}.jsonl"
        file.write_text("".join(json.dumps(row) + "\n" for row in rows))
        self.run("import", "--as", kind, file)

    def export(self, what: str) -> list[dict]:
        return [json.loads(line) for line in self.run("export", what).split("\n") if line]
