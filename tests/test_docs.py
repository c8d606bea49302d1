import ast
import re
import shlex
import tomllib
from pathlib import Path

import pytest
from pydantic import BaseModel
from typer.main import get_command

from newsloom.cli import app
from newsloom.moods import read_labels
from newsloom.settings import Settings

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = "\n".join(page.read_text("utf-8") for page in PAGES)


def setting_names(model):
    for name, field in model.model_fields.items():
        if isinstance(field.default, BaseModel):
            yield from setting_names(type(field.default))
        else:
            yield name


def examples(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.S)


def test_every_command_is_in_the_manual():
    for name, command in get_command(app).commands.items():
        assert f"`newsloom {name}" in MANUAL
        for part in getattr(command, "commands", ()):
            assert re.search(rf"newsloom {name} (\w+\\?\|)*{part}\b", MANUAL), (name, part)


@pytest.mark.parametrize("line", re.findall(r"(?m)^newsloom (.*)", "".join(examples("sh"))))
def test_example_names_a_command_and_options_that_exist(line):
    command, words = get_command(app), shlex.split(line, comments=True)
    while hasattr(command, "commands"):
        command = command.commands[words.pop(0)]
    known = {name for each in command.params for name in (*each.opts, *each.secondary_opts)}
    assert {word for word in words if word.startswith("--")} <= known


@pytest.mark.parametrize("example", examples("toml"))
def test_example_of_settings_is_valid(example, tmp_path):
    if example.startswith(("[", "language")):
        assert Settings(**tomllib.loads(example)) != Settings()
    else:
        (tmp_path / "labels.toml").write_text(example, "utf-8")
        assert read_labels(tmp_path / "labels.toml")


@pytest.mark.parametrize("example", examples("python"))
def test_example_in_python_imports_what_exists(example):
    imports = [node for node in ast.parse(example).body if isinstance(node, ast.ImportFrom)]
    assert imports
    exec(compile(ast.Module(imports, []), "example", "exec"), {})


def test_architecture_names_files_that_exist():
    paths = re.findall(r"`(\w+/[\w/.]*)`", (ROOT / "docs/architecture.md").read_text("utf-8"))
    assert [
        p for p in paths if not ((ROOT / p).exists() or (ROOT / "src/newsloom" / p).exists())
    ] == []


def test_every_setting_is_in_the_manual():
    assert [name for name in setting_names(Settings) if f"| `{name}` |" not in MANUAL] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_that_exist(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_library_example_weaves_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("news.csv").write_text(
        "title,date\nFerry Aurora aground off Kestwick,2024-05-06\n"
        "Kestwick ferry Aurora runs aground,2024-05-06\nBank raises rates,2024-05-06\n"
    )
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs/stories.md").read_text("utf-8"), re.S)
    names = {}
    exec(example[1], names)
    assert [len(articles) for articles in names["stories"].values()] == [2, 1]
