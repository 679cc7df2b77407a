#!/usr/bin/env python3
"""This checkout's own environment, which the launchers beside it make on first use.

`python scripts/environment.py [EXTRA...]` prints its Python. SEASIM_VENV says where it goes, and
PYTHON what it is made from. An old Python can run this file, in order to find a newer one.
"""

import os
import platform
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = Path(os.environ.get("SEASIM_VENV") or ROOT / ".venv").absolute()
WINDOWS = sys.platform == "win32"


def program(name):
    return VENV / "Scripts" / f"{name}.exe" if WINDOWS else VENV / "bin" / name


def succeeds(*command, output=sys.stderr):
    try:
        return subprocess.call([*map(str, command)], stdout=output, stderr=output) == 0
    except OSError:
        return False


def recent_python():
    names = [os.environ.get("PYTHON"), sys.executable, "py", "python3", "python"]
    names += [f"python3.{minor}" for minor in (14, 13, 12, 11, 15)]
    check = "import sys; sys.exit(sys.version_info < (3, 11))"
    for name in filter(None, names):
        if succeeds(name, "-c", check, output=subprocess.DEVNULL):
            return name
    sys.exit("Error: seasim needs Python 3.11 or later; install it, or set PYTHON to its path")


def install(*extras):
    """Each extra leaves a copy of pyproject.toml, so a change to that installs it again."""
    wanted = f"{ROOT} {(ROOT / 'pyproject.toml').read_text('utf-8')}"
    stamps = [VENV / f"{extra}.stamp" for extra in ("core", *extras)]
    if program("python").exists() and all(
        stamp.exists() and stamp.read_text("utf-8") == wanted for stamp in stamps
    ):
        return
    print(f"Setting up {VENV} (once; about a minute)...", file=sys.stderr, flush=True)
    if not program("pip").exists() and not succeeds(recent_python(), "-m", "venv", VENV):
        sys.exit(
            f"Error: cannot make {VENV}; install Python's venv module, "
            "or set SEASIM_VENV to a writable folder"
        )
    project = f"{ROOT}[{','.join(extras)}]" if extras else ROOT
    pip = [program("python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if not succeeds(*pip, "--prefer-binary", "--editable", project):
        if (sys.platform, platform.machine()) == ("darwin", "x86_64"):
            sys.exit('Error: numba has no wheel for Intel Macs; see "Systems" in README.md')
        sys.exit("Error: pip could not install seasim's dependencies; see the error above")
    for stamp in stamps:
        stamp.write_text(wanted, "utf-8")


def run(name, *arguments):
    """Hand over to one of the environment's programs."""
    command = [*map(str, (program(name), *arguments))]
    if WINDOWS:  # it has no exec. Ctrl-C reaches the program too, which must be left to save.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    install(*sys.argv[1:])
    print(program("python"))
