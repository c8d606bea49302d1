import json
import shutil

import pytest

from newsloom.errors import ModelError
from newsloom.text.tagger.compact import SHIPPED_MODEL
from newsloom.text.tagger.model_files import LEXICON, MANIFEST, NETWORK, read_model, write_model


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SHIPPED_MODEL, tmp_path / "tagger")


def test_written_model_reads_back(tmp_path):
    _, lexicon = read_model(SHIPPED_MODEL)
    write_model(tmp_path, (SHIPPED_MODEL / NETWORK).read_bytes(), lexicon[:3])
    assert read_model(tmp_path)[1].tolist() == lexicon[:3].tolist()


@pytest.mark.parametrize("name", [MANIFEST, NETWORK, LEXICON])
def test_missing_file_is_named(folder, name):
    (folder / name).unlink()
    with pytest.raises(ModelError, match=name):
        read_model(folder)


@pytest.mark.parametrize("name", [NETWORK, LEXICON])
def test_one_changed_bit_is_noticed(folder, name):
    content = bytearray((folder / name).read_bytes())
    content[len(content) // 2] ^= 1
    (folder / name).write_bytes(content)
    with pytest.raises(ModelError, match="checksums"):
        read_model(folder)


@pytest.mark.parametrize("manifest", ["", "[]", "{}"])
def test_damaged_manifest_is_refused(folder, manifest):
    (folder / MANIFEST).write_text(manifest)
    with pytest.raises(ModelError, match="Reinstall"):
        read_model(folder)


def test_later_format_is_refused_by_name(folder):
    (folder / MANIFEST).write_text(json.dumps({"format": "newsloom-tagger/99"}))
    with pytest.raises(ModelError, match="newsloom-tagger/99"):
        read_model(folder)
