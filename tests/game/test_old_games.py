"""Games saved by released formats. Every later release opens them whole, so never make these files anew."""

import json
import shutil
from pathlib import Path

import pytest

import gloam

FOLDER = Path(__file__).parent / "saved"


def record(game):
    """What a game holds, in public terms."""
    return {
        "clock_s": game.clock_s,
        "rules": game.rules.name,
        "creatures": {c.name: [c.floor, list(c.at), [item.kind for item in c.holds]] for c in game.creatures},
        "rulings": [[r.viewer, r.target, r.state, r.cover, r.attack_penalty] for r in game.see_all()],
        "fires": [list(fire.at) for fire in game.scene().fires],
        "ground": [[chunk["known"], chunk["walls"]] for chunk in game.view("Fighter")["ground"]],
        "left_s": [item.get("left_s") for item in game.view("Rogue")["you"]["stowed"]],
        "log": [event.text for event in game.log()],
        "rogue's log": [event.text for event in game.log(seat="Rogue")],
        "picture": len(game.picture(game.scene("cellar").floor.picture.digest))
        if "cellar" in game.floors
        else None,
    }


@pytest.mark.parametrize("saved", sorted(FOLDER.glob("*.gloam")), ids=lambda path: path.stem)
def test_an_old_game_opens_whole_undoes_to_its_start_and_plays_on(saved, tmp_path):
    expected = json.loads(saved.with_suffix(".json").read_text(encoding="utf-8"))
    with gloam.load(shutil.copy(saved, tmp_path)) as game:
        assert record(game) == expected["as saved"]
        game.redo()
        game.undo(to="the door")
        game.undo()
        assert record(game) == expected["at the start"]
        for _ in range(expected["actions"]):
            game.redo()
        assert record(game) == expected["as saved"]
        game.do("next")
        assert game.clock_s == expected["as saved"]["clock_s"] + 6
