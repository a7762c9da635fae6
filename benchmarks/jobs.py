"""Every action, request and question that is timed. A test fails while one of them has no job here."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.battles import PLAYERS, free_squares, nearest_door
from gloam.game import Game
from gloam.play.parsing import Action
from gloam.rules.loading import RULE_SETS
from gloam.scene import Barrier, Creature, Floor, Scene, square_name
from gloam.scene.squares import box_name
from gloam.views.wire import record_of
from gloam.web.server_state import Table


class Job(NamedTuple):
    name: str
    request: str | Callable[[Game], object]
    """A handler's name, or a call that only Python can make."""
    arguments: dict[str, Any]
    """Any of them may be a function of the table."""
    before: tuple[Action | Callable[[Game], object], ...] = ()
    """What the GM does first. It is not timed."""
    seat: str | None = None
    table_only: bool = False


class Stage:
    """The creatures, squares and walls of one game that the jobs are done with."""

    def __init__(self, game: Game) -> None:
        scene = game.scene()
        self.scene, self.floor, self.path = scene, scene.floor.name, str(game.path)
        unlit = (name for name in PLAYERS if not game.creature(name).holds)
        self.hero = next(name for name in unlit if free_squares(game, name, 1))
        self.friend = next(name for name in PLAYERS if name != self.hero)
        self.at = x, y = game.creature(self.hero).at
        self.beside, self.off, self.far = (free_squares(game, self.hero, steps)[-1] for steps in (1, 6, 30))
        monsters = (each for each in game.creatures if not each.has_player)
        self.orc = min(monsters, key=lambda each: math.dist(each.at, self.at)).name
        self.orc_off = free_squares(game, self.orc, 6)[-1]
        self.door = nearest_door(game)
        self.room = Barrier(((x - 2, y - 2), (x + 3, y - 2), (x + 3, y + 3), (x - 2, y + 3), (x - 2, y - 2)))
        self.screen = [as_json(Barrier(((x + 0.2, y + 0.2), (x + 0.8, y + 0.2))))]

    def worded(self, text: str) -> str:
        squares = {
            name: square_name(getattr(self, name)) for name in ("at", "beside", "off", "far", "orc_off")
        }
        names = {"hero": self.hero, "friend": self.friend, "orc": self.orc}
        return text.format(**squares, **names, all=box_name(self.scene.floor.box))


def as_json(thing: object) -> dict[str, Any]:
    return dict(record_of(thing))


_GEAR = "equip {hero} lantern; "
_HELD = _GEAR + "hold {hero} lantern; "
_LIT = _HELD + "light {hero} lantern; "
_CLOSE = "place {orc} {beside}; "
_FIGHT = "fight party monsters; next; "
_PF2E = "rules pf2e; "
_TRAP = "trap {beside} --name pit --dc 30; "
_STRAW = "cast straw {all}; fire {off}; "

ACTIONS = {
    "a step": "move {hero} {beside}",
    "six steps": "move {hero} {off}",
    "six steps, hiding": "move {hero} {off} --hide",
    "six steps in a fight": _FIGHT + "move {hero} {off}",
    "the party walks six squares": "move party {off}",
    "the monsters walk six squares": "order {orc}; move monsters {orc_off}",
    "the party sneaks six squares": "hide party; move party {off} --hide",
    "the party walks past hiders": "hide monsters; move party {off}",
    "the monsters hide": "hide monsters",
    "hide": "hide {hero}",
    "unhide": "hide {hero}; unhide {hero}",
    "stance": _PF2E + "stance {hero} 'avoid notice'",
    "divert": _PF2E + "divert {hero}",
    "counteract": _PF2E + "cast darkness {beside} --by {hero}; counteract darkness --rank 10",
    "place far off": "place {hero} {far}",
    "bring the party": "bring party {far}",
    "fly": "fly {hero} 20ft",
    "search": "search {hero}",
    "speak": "speak {hero}",
    "point": _CLOSE + "point {hero} {orc}",
    "noise": "noise {off}",
    "equip": _GEAR,
    "hold": _HELD,
    "wield": "equip {hero} sword; wield {hero} sword",
    "stow": _HELD + "stow {hero} lantern",
    "drop": _LIT + "drop {hero} lantern",
    "take": _LIT + "drop {hero} lantern; take {hero} lantern",
    "douse": _LIT + "douse {hero} lantern",
    "light": _LIT + "douse {hero} lantern; light {hero} lantern",
    "refill": _LIT + "next; refill {hero} lantern",
    "hood": _LIT + "hood {hero} lantern",
    "unhood": _LIT + "hood {hero} lantern; unhood {hero} lantern",
    "throw": _LIT + "throw {hero} lantern {off}",
    "put": _LIT + "put {hero} lantern {beside}",
    "give": _LIT + "place {friend} {beside}; give {hero} lantern {friend}",
    "aim": "equip {hero} bullseye lantern; hold {hero} bullseye lantern; aim {hero} bullseye lantern {off}",
    "touch": _LIT.replace("lantern", "lamp") + "cast oil {beside}; touch {hero} lamp {beside}",
    "spark": "cast oil {beside}; spark {hero} {beside}",
    "cover the map in straw": "cast straw {all}",
    "fire": _STRAW,
    "quench": _STRAW + "quench {off}",
    "a round of fire": _STRAW + "next 8; next",
    "a minute of fire": _STRAW + "wait 1m",
    "ten minutes of fire": "cast wood {all}; fire {far}; wait 10m",
    "attack": _CLOSE + "attack {hero} {orc}",
    "attack a burst": "attack {hero} {beside} --burst 3",
    "guess": _CLOSE + "condition {hero} invisible; hide {hero} --roll 20; guess {orc} {hero}",
    "grab": _CLOSE + "grab {orc} {hero}",
    "release": _CLOSE + "grab {orc} {hero}; release {orc}",
    "trap": _TRAP,
    "inscription": "inscription {beside} Beware",
    "note": "note {beside} Beware",
    "stairs": "stairs {beside} --to {far}",
    "climb": "stairs {beside} --to {far}; climb {hero}",
    "feature": _TRAP + "feature pit --dc 25",
    "spring": _TRAP + "spring pit",
    "disarm": _TRAP + "disarm pit",
    "arm": _TRAP + "disarm pit; arm pit",
    "reveal": _TRAP + "reveal pit",
    "conceal": _TRAP + "reveal pit; conceal pit",
    "next": "next",
    "wait 8h": "wait 8h",
    "wait through dusk": "set time 17:00; set sky clock; wait until 23:00",
    "mark": "mark here",
    "order": "order {friend} {hero}",
    "freeze": "freeze",
    "unfreeze": "unfreeze",
    "blind the party": "condition party blinded",
    "tag": "tag monsters slowed --lasts 1m",
    "add": "add Wolf {off} --kind wolf",
    "stamp ten": "stamp goblin {off} --count 10",
    "remove": "remove {orc}",
    "cast darkness": "cast darkness {beside} --by {hero}",
    "cast fog cloud": "cast fog cloud {beside} --by {hero}",
    "cast daylight": "cast daylight {beside} --by {hero}",
    "cast invisibility": "cast invisibility {hero} --by {hero}",
    "cast fog over the map": "cast fog {all}",
    "end a spell": "cast fog cloud {beside} --by {hero}; end fog cloud",
    "send a spell": "cast dancing lights {at} --by {hero}; send dancing lights {beside}",
    "fight": "fight party monsters",
    "initiative": _FIGHT + "initiative {hero} 30",
    "surprise": "fight party monsters; surprise {orc}",
    "turn": _FIGHT + "turn",
    "next round": _FIGHT + "next round",
    "delay": _FIGHT + "delay",
    "done": _FIGHT + "initiative {hero} -20; turn {hero}; done {hero}",
    "peace": _FIGHT + "peace",
    "hp": "hp monsters 10",
    "hurt": "hp {orc} 10; hurt {orc} 10",
    "heal": "hp {orc} 10; hurt {orc} 10; heal {orc} 5",
    "assign": "assign {orc} {hero}",
    "unassign": "assign {orc} {hero}; unassign {orc}",
    "override": "override {hero} {orc} --state seen",
    "show the map": "show {all}",
    "shroud the map": "shroud {all}",
    "unshroud the map": "shroud {all}; unshroud {all}",
    "switch the rules": f"rules {RULE_SETS[1]}",
    "set the sky": "set sky twilight",
    "light the map": "set ambient bright",
    "set the weather": "set weather snow",
    "set the walls' height": "set 'wall height' 10ft",
    "meant": "meant {beside}",
}
"""The last action of each is timed, and those before it set the stage."""


def _ask(name: str, request: str, /, *before: Action, seat: str | None = None, **arguments: Any) -> Job:
    return Job(f"{name}, for a player" if seat else name, request, arguments, before, seat)


def _actions(stage: Stage) -> Iterator[Job]:
    for name, script in ACTIONS.items():
        *before, last = stage.worded(script).removesuffix("; ").split("; ")
        yield _ask(name, "do", *before, action=last)
    door = {verb: {"action": verb, "door": stage.door.id} for verb in ("open", "shut", "lock", "unlock")}
    for verb, first in (("open", []), ("shut", ["open"]), ("lock", []), ("unlock", ["lock"])):
        yield _ask(f"{verb} a door", "do", *map(door.__getitem__, first), action=door[verb])
    yield _ask("edit", "do", action={"action": "edit", "barriers": stage.screen})
    cellar = as_json(Scene(Floor("cellar", 40, 40)))
    yield _ask("add a floor", "do", action={"action": "floors", "scenes": [cellar]})
    walk = stage.worded(ACTIONS["six steps"])
    yield _ask("six steps", "roll", seat=stage.hero, action=walk)
    yield _ask("undo", "undo", walk)
    yield Job("redo", "redo", {}, (walk, Game.undo))
    yield _ask("rehearse a move", "rehearse", name=stage.hero, action=walk)


def _questions(stage: Stage) -> Iterator[Job]:
    hero, off, far = stage.hero, square_name(stage.off), square_name(stage.far)
    ends = stage.screen[0]["points"]
    lit = stage.worded(_LIT).split("; ")[:-1]
    for seat in (None, hero):
        yield _ask("a route", "route", seat=seat, name=hero, to=off if seat else far)
        yield _ask("the way to a door", "way_to_door", _doorway(stage), seat=seat, name=hero, ends=ends)
        yield _ask("examine", "examine", seat=seat, viewer=hero, square=off)
        yield _ask("hide spots", "hide_spots", seat=seat, name=hero)
        yield _ask("a sneaking path", "sneak_path", seat=seat, name=hero, square=far)
        yield _ask("dark corners", "dark_corners", seat=seat)
        yield _ask("what if a light is doused", "what_if", *lit, seat=seat, action=f"douse {hero} lantern")
        yield _ask("what if one walks", "what_if", seat=seat, action=f"move {hero} {off}")
        ruling = "own_ruling" if seat else "ruling"
        yield _ask("a side view", ruling, f"fly {hero} 10ft", seat=seat, viewer=hero, target=stage.friend)
        yield _ask("a ruler", "ruler", seat=seat, stops=[stage.at, stage.far], show=True)
        for shape in ("burst", "cone"):
            toward = {"toward": stage.far} if shape == "cone" else {}
            yield _ask(f"a 60 ft {shape}", "template", seat=seat, shape=shape, size=12, at=stage.at, **toward)
        yield _ask("stop measuring", "stop_measuring", seat=seat)._replace(table_only=True)
        yield _ask("the story", "story", seat=seat)
        for spell in ("fog cloud", "daylight", "sunburst"):
            cast = f"cast {spell} {square_name(stage.beside)} --by {hero}"
            knows = {"action": "edit", "creatures": [as_json(_knowing(stage, spell))]}
            yield _ask(f"preview {spell}", "preview_spell", knows, seat=seat, action=cast)
    yield _ask("doors in reach", "doors_in_reach", seat=hero, name=hero, doors=[stage.door.points])
    yield _ask("items in reach", "items_in_reach", name=hero)
    yield _ask("one viewer's rulings", "rulings_from", viewer=hero)
    yield _ask("a ruling", "ruling", viewer=hero, target=stage.orc)
    yield _ask("a square's light", "light", square=off)
    yield _ask("the map's light", "light_map", floor=stage.floor)
    yield _ask("check the map", "check", floor=stage.floor)
    yield _ask("read a creature's form", "read_creature", typed={"name": "Imp", "senses": "darkvision 60"})
    yield _ask("read a stat block", "read_stat_block", text="Imp\nTiny fiend\nSpeed 20 ft.\nHit Points 10")
    yield _ask("search the bestiary", "find_kinds", words="dragon")


def _knowing(stage: Stage, spell: str) -> Creature:
    return next(replace(each, spells=(spell,)) for each in stage.scene.creatures if each.name == stage.hero)


def _editing(stage: Stage) -> Iterator[Job]:
    box, (x, y), imp = stage.scene.floor.box, stage.at, as_json(Creature("Imp"))
    drawn = {"action": "edit", "barriers": stage.screen}
    walls = [as_json(replace(each, id=0)) for each in stage.scene.barriers]
    bare = {"action": "edit", "remove": [each.id for each in stage.scene.barriers]}
    for job in (
        _ask("find the wall at a point", "walls_at", points=[stage.door.middle], reach=3, whole=True),
        _ask("select every wall", "walls_in", corner=(0, 0), opposite=box[2:]),
        _ask("draw a room", "draw_walls", walls=[as_json(stage.room)], strict=False),
        _ask("draw every wall at once", "draw_walls", bare, walls=walls, strict=False),
        _ask("accept a trace", "accept_trace", found=[as_json(stage.room)]),
        _ask("change a wall", "change_walls", drawn, walls=stage.screen, changes={"kind": "fence"}),
        _ask("erase a wall", "erase", drawn, chosen=stage.screen),
        _ask("drag a wall", "drag", drawn, chosen=stage.screen, by=(0, 0.1)),
        _ask("preview a drag", "preview_drag", drawn, chosen=stage.screen, by=(0, 0.1)),
        _ask("paint foliage", "paint", kind="foliage", boxes=[(x, y, 4, 4)]),
        _ask("raise the ground", "paint", kind="ground", boxes=[(x, y, 4, 4)], height=2),
        _ask("take off a roof", "toggle_roof", _closet(stage), square=stage.at),
        _ask("light a room", "light_room", _closet(stage), square=stage.at, key="ambient", value="dim"),
        _ask("mend the map", "mend"),
        _ask("lay a new grid", "regrid", pin=(0.5, 0.5)),
    ):
        yield job._replace(arguments=job.arguments | {"floor": stage.floor})
    yield _ask("stamp from the panel", "stamp", like=imp, squares=[square_name(stage.off)])
    yield _ask("muster", "muster", creatures=[imp], square=square_name(stage.off))


def _doorway(stage: Stage) -> Action:
    return {"action": "edit", "barriers": [stage.screen[0] | {"kind": "door"}]}


def _closet(stage: Stage) -> Action:
    return {"action": "edit", "barriers": [as_json(stage.room)]}


def _in_python(stage: Stage) -> Iterator[Job]:
    def export(suffix: str) -> Callable[[Game], object]:
        return lambda game: game.export(Path(stage.path).with_suffix(suffix), overwrite=True)

    calls: dict[str, Callable[[Game], object]] = {
        "every ruling": Game.see_all,
        "a player's view": lambda game: game.view(stage.hero),
        "the party's view": Game.party_view,
        "the GM's view": Game.gm_view,
        "a floor's counts": Game.info,
        "a text map": str,
        "render": Game.render,
        "render, for a player": lambda game: game.render(seat=stage.hero),
        "export a scene file": export(".toml"),
        "export Universal VTT": export(".dd2vtt"),
    }
    return (Job(name, call, {}) for name, call in calls.items())


def _forgotten(table: Table) -> str:
    table.bestiary.keep(table.require_game().game, [Creature("Imp")])
    table.bestiary.forget("Imp")
    return table.bestiary.entries()[-1]["removed"]


def _at_the_table(stage: Stage, campaign: str) -> Iterator[Job]:
    """In this order, since each may leave the table changed for the next."""
    hero, path = stage.hero, stage.path
    for job in (
        _ask("ping", "ping"),
        _ask("ping a square", "ping_square", square=stage.off, pull=True),
        _ask("choose a creature", "act_as", seat=hero, name=hero),
        _ask("show a floor", "show_floor", floor=stage.floor),
        Job(
            "the TV says what it shows", "measure", {"across": 30, "down": 20, "centre": stage.at}, seat="tv"
        ),
        _ask("steer the TV", "steer", floor=stage.floor, centre=stage.off),
        _ask("hold the TV", "hold_tv"),
        _ask("size the TV", "size_tv", inches=50),
        _ask("start a trace", "trace", run=1, floor=stage.floor),
        _ask("stop a trace", "stop_trace"),
        _ask("keep a creature", "keep", names=[stage.orc]),
        _ask("forget a creature", "forget", name=stage.orc),
        _ask("restore a creature", "restore", key=_forgotten),
        _ask("keep phones out", "let_in", lan=False),
        _ask("a QR code", "qr_code", role="play", name=hero),
        _ask("list the games", "games"),
        _ask("list the campaigns", "campaigns"),
        _ask("rename the campaign", "rename_campaign", id=campaign, name="Tuesdays"),
        _ask("rename the game", "rename_game", path=path, title="Tuesday"),
        _ask("copy the game", "copy_game", path=path),
        _ask("save the game again", "save_again"),
        _ask("answer an offer", "answer_offer", afresh=False),
        _ask("answer an invitation", "answer_invitation", join=False),
        _ask("hand a link over", "hand_over", f"remove {stage.friend}", name=hero, player=stage.friend),
        _ask("revoke a link", "revoke", role="tv"),
        _ask("open an example", "open_example", name="ambush"),
        _ask("move a game to a campaign", "move_game", path=path, campaign=campaign),
        _ask("remove a game", "remove_game", path=path),
        _ask("restore a game", "restore_game", path=path),
        _ask("open the game", "resume", path=path),
    ):
        yield job._replace(table_only=True)


def jobs(game: Game, campaign: str) -> list[Job]:
    stage = Stage(game)
    return [
        *_in_python(stage),
        *_actions(stage),
        *_questions(stage),
        *_editing(stage),
        *_at_the_table(stage, campaign),
    ]
