"""Remake all that follows from the master's networks: `python scripts/refit.py [STEP...]`."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
STEPS = {  # each needs those before it
    "styles": ["scripts/fit_styles.py"],
    "scale": ["scripts/anchor_scale.py"],
    "sheets": ["scripts/fit_sheets.py"],
    "findings": ["scripts/findings.py"],
    "pocket": ["scripts/make_pocket.py"],
    "screenshot": ["scripts/screenshot.py"],
    "examples": ["tests/output/examples.py"],
    "snapshots": ["-m", "pytest", "-q", "tests/output", "--snapshot-update"],
}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= STEPS.keys():
        sys.exit(f"choose from {', '.join(STEPS)}")
    for name in sys.argv[1:] or STEPS:
        print(f"Remaking the {name}", flush=True)
        subprocess.run([sys.executable, *STEPS[name]], cwd=ROOT, check=True)
