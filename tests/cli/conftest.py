import json
import shlex

import pytest

from gloam.cli import run
from gloam.geometry.compile import warm_up


class Shell:
    """Runs command lines in this process, in a scratch folder."""

    def __init__(self, capsys):
        self._capsys = capsys

    def run(self, line):
        status = run(shlex.split(line))
        return status, *self._capsys.readouterr()

    def __call__(self, line):
        status, out, err = self.run(line)
        assert (status, err) == (0, "")
        return out

    def json(self, line):
        answer = json.loads(self(f"{line} --json"))
        assert answer["version"] == 1
        return answer

    def refuses(self, line):
        """The message of a mistake, which must be told the same way with and without --json."""
        status, out, err = self.run(line)
        assert (status, out, err.count("\n")) == (2, "", 1), err
        status, out, quiet = self.run(f"{line} --json")
        answer = json.loads(out)
        assert (status, quiet, answer["version"], set(answer["error"])) == (2, "", 1, {"code", "message"})
        return answer["error"]["message"]


@pytest.fixture
def gloam(capsys, tmp_path, monkeypatch):
    warm_up()
    capsys.readouterr()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GLOAM_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    return Shell(capsys)


@pytest.fixture
def game(gloam):
    gloam("new ambush g.gloam --seed 1")
    return "g.gloam"
