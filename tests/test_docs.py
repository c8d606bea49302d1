import re
from pathlib import Path

import pytest
from pydantic import BaseModel
from typer.main import get_command

from newsloom.cli import app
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


def test_every_command_is_in_the_manual():
    assert [name for name in get_command(app).commands if f"`newsloom {name}" not in MANUAL] == []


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
