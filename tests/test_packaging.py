import ast
import os
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
EXTRAS = ("cluster", "spacy", "spark", "train")
EXTRA_LIBRARIES = "aio_pika matplotlib pymongo pyspark sklearn spacy torch"


def requirements(*extras):
    groups = [PROJECT["dependencies"], *(PROJECT["optional-dependencies"][e] for e in extras)]
    parsed = [Requirement(line) for group in groups for line in group]
    return {canonicalize_name(each.name): each for each in parsed if each.name != "newsloom"}


def libraries_imported_by(file):
    modules = set()
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            modules |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            modules.add(node.module)
    return {module.partition(".")[0] for module in modules} - {"newsloom", *sys.stdlib_module_names}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


def test_wheel_holds_every_file_of_the_package(installed):
    def files(folder):
        found = (folder / "newsloom").rglob("*.*")
        return {file.relative_to(folder) for file in found if "__pycache__" not in file.parts}

    assert files(installed) == files(ROOT / "src")


def test_wheel_runs_the_demo_outside_the_checkout_and_without_the_extras(installed, tmp_path):
    for library in EXTRA_LIBRARIES.split():
        (tmp_path / f"{library}.py").write_text("raise ModuleNotFoundError(name=__name__)")
    program = "import newsloom.cli; print(newsloom.__file__); newsloom.cli.main()"
    demo = subprocess.run(
        [sys.executable, "-c", program, "demo", "--no-serve"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (installed, tmp_path)))},
        capture_output=True,
        text=True,
    )
    assert demo.returncode == 0, demo.stderr
    assert demo.stdout.startswith(str(installed))
    assert "120 articles and 500 posts" in demo.stderr
    assert "% negative" in demo.stdout


def test_every_library_that_the_package_imports_is_declared():
    declared, providers = requirements(*EXTRAS), packages_distributions()
    undeclared = {
        library
        for file in (ROOT / "src").rglob("*.py")
        for library in libraries_imported_by(file)
        if declared.keys().isdisjoint(map(canonicalize_name, providers.get(library, ())))
    }
    assert undeclared == set()


def test_every_requirement_is_pinned_within_its_bounds():
    pins = map(Requirement, (ROOT / "constraints.txt").read_text().splitlines())
    versions = {pin.name: next(iter(pin.specifier)).version for pin in pins}
    for name, requirement in requirements("dev", *EXTRAS).items():
        assert versions[name] in requirement.specifier, name
