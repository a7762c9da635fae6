"""Prints CI's constraints, with each of Gloam's own dependencies at the lowest version that it states."""

import tomllib
from pathlib import Path

FOLDER = Path(__file__).parent
PINNED_BY_THEIR_PARENTS = ("llvmlite", "pydantic-core")

project = tomllib.loads((FOLDER.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]
lowest = dict(need.split(">=") for need in project["dependencies"] if ";" not in need)
for name, version in lowest.items():
    print(f"{name}=={version}")
for line in (FOLDER / "constraints.txt").read_text(encoding="utf-8").splitlines():
    if line.partition("==")[0].replace("_", "-") not in (*lowest, *PINNED_BY_THEIR_PARENTS):
        print(line)
