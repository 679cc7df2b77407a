import dataclasses
import json

import pytest

import seasim
from seasim.running import contents, stored_names
from seasim.running.jobs import Matches
from seasim.running.manifest import restore, store
from seasim.running.stored_names import CLASSES, class_named, name_of
from strategies.catalog import resolve


@pytest.mark.parametrize("name", CLASSES)
def test_each_row_says_where_its_class_is(name):
    cls = class_named(name)
    assert (name_of(cls), getattr(cls, "kind", name)) == (name, name)


def test_a_job_keeps_its_key_when_it_and_a_field_are_renamed(monkeypatch):
    @dataclasses.dataclass(frozen=True)
    class Games:
        lineup: tuple = dataclasses.field(metadata={"stored": "contenders"})
        rules: seasim.Rules
        seed: int
        added: bool = False

    values = ((resolve("greedy"), resolve("random")), seasim.Rules("salt"), 1)
    with pytest.raises(LookupError, match="stored_names"):
        contents.key_of(Games(*values))
    monkeypatch.setitem(stored_names._NAMES, f"{__name__}:Games", "Matches")
    assert contents.key_of(Games(*values)) == contents.key_of(Matches(*values))
    assert restore(Games, store(Games(*values))) == Games(*values)
    assert "contenders" in store(Games(*values))


def test_a_manifest_names_no_module_and_one_that_does_is_still_read(tmp_path):
    small = {"games": 20, "check_games": 20, "generations": 1, "population": 4, "seed": 1}
    seasim.tune(parameters="draw", **small, save=tmp_path / "tuned.toml", out=tmp_path / "run")
    file = tmp_path / "run" / "manifest.json"
    manifest = json.loads(file.read_text())
    assert "seasim." not in json.dumps(manifest["experiment"])
    manifest["experiment"]["destination"]["class"] = "seasim.experiments.destination:Destination"
    file.write_text(json.dumps(manifest | {"checksum": contents.digest(manifest["experiment"])}))
    (tmp_path / "tuned.toml").unlink()
    seasim.resume(file.parent)
    assert (tmp_path / "tuned.toml").exists()
