"""Assembles a local Pyodide distribution, so that no test needs the CDN. Run it as a module.

npm has Pyodide's core but no packages, so NumPy comes from PyPI and the lock file is amended.
"""

import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
CORE = ROOT / "js/node_modules/pyodide"
FOLDER = ROOT / ".pyodide"
NUMPY = "numpy>=2.4"


def assemble():
    shutil.rmtree(FOLDER, ignore_errors=True)
    shutil.copytree(CORE, FOLDER)
    lock_file = FOLDER / "pyodide-lock.json"
    lock = json.loads(lock_file.read_text(encoding="utf-8"))
    target = [
        f"--platform=pyemscripten_{lock['info']['abi_version']}_wasm32",
        f"--python-version={lock['info']['python']}",
    ]
    download = ["download", "--quiet", "--pre", "--no-deps", "--only-binary=:all:", *target]
    subprocess.run([sys.executable, "-m", "pip", *download, f"--dest={FOLDER}", NUMPY], check=True)
    (wheel,) = FOLDER.glob("numpy-*.whl")
    numpy = lock["packages"]["numpy"] | {
        "file_name": wheel.name,
        "version": wheel.name.split("-")[1],
        "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
    }
    lock_file.write_text(json.dumps(lock | {"packages": {"numpy": numpy}}), encoding="utf-8")


if __name__ == "__main__":
    assemble()
