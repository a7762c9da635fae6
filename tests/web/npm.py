"""Running the JavaScript checkers that `npm install` brings."""

import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent.parent
TOOLS = ROOT / "node_modules" / ".bin"
needs_npm = pytest.mark.skipif(not TOOLS.exists(), reason="Run npm install first.")


def run(tool, *arguments, text=""):
    command = [shutil.which(tool, path=TOOLS), *arguments]
    return subprocess.run(command, input=text, cwd=ROOT, capture_output=True, encoding="utf-8").stdout
