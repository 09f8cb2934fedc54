"""Building the wheel that `pip install .` would."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
FOLDERS = ("courtcast", "dbt_project", "expectations", "flows", "lineage", "modeling", "serving", "warehouse")
LEFT_BY_TOOLS = shutil.ignore_patterns("__pycache__", "target", "logs", ".*")


def build(home):
    """Return the sources that it should hold."""
    folder = home.folder
    for name in FOLDERS:
        shutil.copytree(ROOT / name, folder / name, ignore=LEFT_BY_TOOLS)
    sources = {file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()}
    for name in ("pyproject.toml", "setup.py", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    for left_over in ("dbt_project/target/run/model.sql", "build/lib/courtcast/removed.py"):
        (folder / left_over).parent.mkdir(parents=True)
        (folder / left_over).touch()
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=folder, check=True, capture_output=True)
    return sources
