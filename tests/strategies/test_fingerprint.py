import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import strategies
from strategies.expert import shipped
from strategies.expert.network import Network


def test_weights_for_other_features_are_refused(monkeypatch):
    monkeypatch.setattr(shipped, "fingerprint", lambda: b"0" * 16)
    with pytest.raises(ValueError, match=r"2-base\.bin does not fit these features"):
        shipped.read(Network, shipped.NETWORKS / "2-base.bin")


def test_features_that_change_places_no_longer_fit_the_weights(tmp_path):
    """They have one shape, so the size of the file cannot show it."""
    root = Path(strategies.__file__).parents[1]
    shutil.copytree(root / "strategies", tmp_path / "strategies")
    shutil.copytree(root / "simulator", tmp_path / "simulator")
    with (tmp_path / "strategies/expert/features.py").open("a") as features:
        features.write("LEFT_FOR_ME, COVERED_FOR_ME = COVERED_FOR_ME, LEFT_FOR_ME\n")
    program = "from strategies.expert.shipped import *; network_for(Rules(), 2)"
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, env=environment, capture_output=True
    )
    assert b"train it again" in done.stderr
