"""The manual names every command, option and setting, and nothing that is not there."""

import re
import shlex

import pytest
from pydantic import BaseModel
from typer.main import get_command

from newsloom.cli import app
from newsloom.settings import Settings
from tests.manual.pages import MANUAL, PAGES, ROOT


def commands(command=None, words=()):
    command = command or get_command(app)
    if not hasattr(command, "commands"):
        return {words: command}
    parts = (commands(part, (*words, name)) for name, part in command.commands.items())
    return {words: command for part in parts for words, command in part.items()}


def spellings(option):
    return {name for name in (*option.opts, *option.secondary_opts) if name.startswith("--")}


def setting_names(model):
    for name, field in model.model_fields.items():
        if isinstance(field.default, BaseModel):
            yield from setting_names(type(field.default))
        else:
            yield name


def test_every_command_is_in_the_manual():
    # A page may write `newsloom users add|list`.
    patterns = ["newsloom " + r" (\w+\\?\|)*".join(words) + r"\b" for words in commands()]
    assert [pattern for pattern in patterns if not re.search(pattern, MANUAL)] == []


def test_every_option_is_in_the_manual():
    named = set(re.findall(r"--[\w-]+", MANUAL))
    every = (each for command in commands().values() for each in command.params)
    missing = [each.name for each in every if spellings(each) and not spellings(each) & named]
    assert missing == []


def test_every_setting_is_in_the_manual():
    assert [name for name in setting_names(Settings) if f"| `{name}` |" not in MANUAL] == []


def test_commands_in_the_text_take_the_options_that_they_are_given():
    known = commands()
    for line in re.findall(r"`newsloom ([^`]+)`", MANUAL):
        words = tuple(shlex.split(line))
        if command := known.get(words[:2]) or known.get(words[:1]):
            options = {"--help"}.union(*map(spellings, command.params))
            assert set(re.findall(r"--[\w-]+", line)) <= options, line


def test_architecture_names_files_that_exist():
    paths = re.findall(r"`(\w+/[\w/.]*)`", PAGES["architecture.md"])
    folders = (ROOT, ROOT / "src/newsloom")
    assert [path for path in paths if not any((f / path).exists() for f in folders)] == []


def test_readme_lists_every_page():
    assert [page for page in [*PAGES][1:] if f"](docs/{page})" not in PAGES["README.md"]] == []


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_to_files_and_headings_that_exist(page):
    folder = ROOT if page == "README.md" else ROOT / "docs"
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = folder / (path or page)
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in {re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings}, path
