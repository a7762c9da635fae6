"""Play through Python, in a battle of 250 lights and 100 creatures, six of them players'."""

from collections.abc import Iterator
from functools import partial

from benchmarks.battles import BEARER, PLAYERS, nearest_door, there_and_back
from benchmarks.timing import Row, median_of
from gloam.game import start
from gloam.play.parsing import Action
from gloam.rules.loading import RULE_SETS
from gloam.scene import Setup, square_name
from gloam.scene.squares import box_name


def run(setup: Setup, *, rules: str | None = None) -> Iterator[Row]:
    """Each move is undone before it is timed again, so that it explores the same ground afresh."""
    yield Row("start the game", median_of(lambda: start(setup, rules=rules), runs=3))
    game = start(setup, rules=rules)

    def views() -> None:
        for player in PLAYERS:
            game.view(player)

    def back() -> None:
        """As at a table, everyone has been shown the game before the next action."""
        game.undo()
        views()

    def with_views(action: Action) -> float:
        return median_of(lambda: (game.do(action), views()), between=back)

    yield Row("a torch-bearer's step, and six views", with_views(next(there_and_back(game, 1))))
    yield Row("a move of six squares, and six views", with_views(next(there_and_back(game, 6))))
    if doors := nearest_door(game):
        door = next(doors)
        yield Row("opening a door", median_of(lambda: game.do(door), between=back))
        yield Row("opening a door, and six views", with_views(door))
    yield Row("see_all", median_of(game.see_all, runs=7))


def run_the_rest(setup: Setup) -> Iterator[Row]:
    """Everything else that a GM does in play."""
    game = start(setup)
    x, y = game.creature(BEARER).at
    here, farthest = square_name((x, y)), game.creatures[-1]
    far = square_name(farthest.at)
    game.do({"action": "remove", "name": farthest.name})
    actions: dict[str, Action] = {
        "hide": f"hide {PLAYERS[1]}",
        "search": f"search {BEARER}",
        "attack a square": f"attack {BEARER} {here}",
        "douse a torch": f"douse {BEARER} torch",
        "the party's move": next(there_and_back(game, 6)).replace(BEARER, "party"),
        "place a creature far off": f"place {BEARER} {far}",
        "wait 8h": "wait 8h",
        "cast darkness": f"cast magical darkness {here} --radius 4",
        "set the sky": "set sky moonlight",
        "draw a wall": {"action": "edit", "barriers": [{"points": [[x, y], [x + 2, y + 1]]}]},
        "switch the rules": f"rules {RULE_SETS[1]}",
    }
    for job, action in actions.items():
        yield Row(job, median_of(partial(game.do, action), between=game.undo, runs=7))
    game.do(next(there_and_back(game, 6)))
    yield Row("undo a move", median_of(game.undo, between=game.redo))
    yield Row("one ruling with its reasons", median_of(lambda: game.see(BEARER, PLAYERS[1]).to_dict()))
    yield Row("check", median_of(game.check, runs=3))
    yield Row("render", median_of(game.render, runs=3))
    game.do(f"cast straw {box_name(game.scene().floor.box)}")
    game.do(f"fire {here}")
    game.do("next 8")
    burning = len(game.scene().fires)
    yield Row(
        f"a round of fire, {burning} squares of straw alight",
        median_of(partial(game.do, "next"), between=game.undo, runs=7),
    )
    yield Row("burning all the rest of it", median_of(partial(game.do, "wait 8h"), between=game.undo, runs=1))
