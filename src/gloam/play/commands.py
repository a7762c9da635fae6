"""The commands that the terminal, Python and the browser all send, as typed JSON."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, InstanceOf, StrictInt
from pydantic.json_schema import SkipJsonSchema

from gloam import limits
from gloam.knowledge.awareness import State
from gloam.rules.ruleset import RuleSet
from gloam.rules.verdicts import Attack
from gloam.scene import Area, Barrier, Box, Creature, Item, Picture, Scene
from gloam.scene.squares import parse_distance
from gloam.scene.things import Condition, Flame
from gloam.text import tidy


def _word(value: Any) -> Any:
    return tidy(value) if isinstance(value, str) else value


def _squares(value: Any) -> Any:
    return int(parse_distance(value)) if isinstance(value, str) else value


Word = BeforeValidator(_word)
Name = Annotated[
    str, Field(min_length=1, max_length=2 * limits.NAME_LENGTH, pattern=r"^[^\x00-\x1f\x7f-\x9f]*$")
]
Where = Name | tuple[int, int]
Which = Name | StrictInt
"""An item: "torch", "torch#2" for the second of that name, a `ref` from a view, or for the GM its id."""
Reach = Annotated[int, Field(ge=0, le=limits.SQUARES_A_SIDE), BeforeValidator(_squares)]
AttackKind = Annotated[Attack, Word]
_STOPS = 200


class Command(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    words: ClassVar[tuple[str, ...]] = ()
    """The fields that the text form gives in order. It gives the rest as --flags."""
    json_only: ClassVar[tuple[str, ...]] = ()
    """The fields that the text form does not have."""
    for_players: ClassVar[bool] = False


class Act(Command):
    """Something that one creature does."""

    words: ClassVar[tuple[str, ...]] = ("name",)
    for_players = True
    name: Name


class Move(Act):
    """Walk a creature, or a side in its marching order, through each square in turn."""

    words = ("name", "path")
    action: Literal["move"]
    path: Annotated[list[Where], Field(min_length=1, max_length=_STOPS)]
    hide: bool = False
    run: bool = False
    shout: bool = False
    careful: bool = False
    roll: int | None = None


class Hide(Act):
    """Try to hide without moving."""

    action: Literal["hide"]
    shout: bool = False
    roll: int | None = None


class Seek(Act):
    """Look and listen for what is hidden or unnoticed."""

    action: Literal["search"]
    roll: int | None = None


class Speak(Act):
    """Speak aloud, which gives a hider away, or step out of hiding in silence."""

    action: Literal["speak", "unhide"]
    whisper: bool = False


class Strike(Act):
    """Attack a creature or a square."""

    words = ("name", "target")
    action: Literal["attack"]
    target: Where
    attack: AttackKind | None = None
    origin: Where | None = None
    burst: Reach = 0
    fire: bool = False


class Guess(Act):
    """Have a monster guess where a hidden creature is, and attack there."""

    words = ("name", "target")
    for_players = False
    action: Literal["guess"]
    target: Name
    attack: AttackKind | None = None
    burst: Reach = 0
    range: Reach | None = None
    roll: int | None = None


class Indicate(Act):
    """Point a creature out to allies, or grab it with a free hand."""

    words = ("name", "target")
    action: Literal["point", "grab"]
    target: Where


class Release(Act):
    """Let go of a grabbed creature."""

    action: Literal["release"]


class Swing(Command):
    """Work a door or another opening, known by its name or a square beside it."""

    words = ("door",)
    json_only = ("middle",)
    for_players = True
    action: Literal["open", "shut", "lock", "unlock", "reveal"]
    door: int | Where
    floor: Name | None = None
    middle: tuple[float, float] | None = None
    """The opening's middle, by which a page tells apart two that are beside one square."""


class Kindle(Command):
    """Light or put out what a creature has, or what is in a square."""

    words = ("name", "item")
    for_players = True
    action: Literal["light", "douse"]
    name: Where
    item: Which | None = None


class Handle(Act):
    """Do something with an item that a creature has, or that lies beside it."""

    words = ("name", "item")
    action: Literal["hold", "take", "wield", "stow", "drop", "refill", "hood", "unhood"]
    item: Which
    glow: bool = False


class Equip(Act):
    """Give a creature a new item, stowed."""

    words = ("name", "item")
    for_players = False
    action: Literal["equip"]
    item: Name


class Send(Act):
    """Throw an item, set it down, put its flame to a square, aim its cone, or hand it over."""

    words = ("name", "item", "to")
    action: Literal["throw", "put", "touch", "aim", "give"]
    item: Which
    to: Where | None = None


class Spark(Act):
    """Strike flint and steel at a square beside the creature."""

    words = ("name", "square")
    action: Literal["spark"]
    square: Where


class Burn(Command):
    """Let a fire effect loose on a square, or put out the fire there."""

    words = ("square",)
    action: Literal["fire", "quench"]
    square: Where
    burst: Reach = 0


class Noise(Command):
    """Make a noise in a square, and learn who hears it."""

    words = ("square",)
    action: Literal["noise"]
    square: Where
    range: Reach | None = None


class Next(Command):
    """Move the clock on by rounds."""

    words = ("rounds",)
    action: Literal["next"]
    rounds: Annotated[int, Field(ge=1, le=10**7)] = 1


class Wait(Command):
    """Move the clock on, such as by 10m or 8h."""

    words = ("time",)
    action: Literal["wait"]
    time: Name


class Mark(Command):
    """Name this moment, so that undo can come back to it."""

    words = ("name",)
    action: Literal["mark"]
    name: Name


class Put(Command):
    """Put a creature in a square, on any floor, unheard."""

    words = ("name", "square")
    action: Literal["place"]
    name: Name
    square: Where


class Add(Command):
    """Make a new creature."""

    words = ("name", "square")
    action: Literal["add"]
    name: Name
    square: Where
    side: Annotated[Name, Word] | None = None
    size: int | None = None
    like: Name | None = None


class Stamp(Command):
    """Make a numbered copy of a creature in each square."""

    words = ("like", "squares")
    action: Literal["stamp"]
    like: Name | Creature
    squares: Annotated[list[Where], Field(min_length=1, max_length=limits.CREATURES)]


class Remove(Command):
    """Take a creature out of the game, or only off the map."""

    words = ("name",)
    action: Literal["remove"]
    name: Name
    offstage: bool = False


class Afflict(Command):
    """Give a creature a condition, or end it."""

    words = ("name", "condition")
    action: Literal["condition"]
    name: Name
    condition: Annotated[Condition, Word]
    off: bool = False


class Cast(Command):
    """Put a light, or an area such as fog or darkness, on a square, a range or a creature."""

    words = ("kind", "on")
    action: Literal["cast"]
    kind: Annotated[Name, Word]
    on: Where
    radius: Reach | None = None
    lasts: Name | None = None
    dim: Reach | None = None
    strength: int | None = None
    flame: Annotated[Flame, Word] | None = None
    magical: bool = False
    burns: Name | None = None
    """How long each square of an area burns once it has caught (F4)."""


class Overrule(Command):
    """Have the last word on a pair's state, cover or concealment, or on the light in some squares."""

    words = ("viewer", "target")
    action: Literal["override"]
    viewer: Where
    target: Name | None = None
    state: Annotated[State, Word] | None = None
    cover: Annotated[Literal["none", "partial", "superior", "total"], Word] | None = None
    concealment: int | Name | None = None
    light: int | Name | None = None
    pin: bool = False
    clear: bool = False


class Set(Command):
    """Set a floor's ambient, sky, weather, shadows or sight_range, the pace, or an option of the rules."""

    words = ("key", "value")
    action: Literal["set"]
    key: Annotated[Name, Word]
    value: bool | int | Name | None
    floor: Name | None = None


class Order(Command):
    """Set the marching order."""

    words = ("names",)
    action: Literal["order"]
    names: Annotated[list[Name], Field(min_length=1, max_length=limits.CREATURES)]


class Freeze(Command):
    """Stop the players from moving, or let them move again."""

    action: Literal["freeze", "unfreeze"]


class Rules(Command):
    """Switch to another rule set, by its name or its file."""

    words = ("rules",)
    action: Literal["rules"]
    rules: str | SkipJsonSchema[InstanceOf[RuleSet]]
    text: str | None = None
    """The file's contents, where it is not on this machine."""


class Edit(Command):
    """Change the map. A thing with no id is added, and one with an id replaces the thing that has it."""

    action: Literal["edit"]
    floor: Name | None = None
    barriers: list[Barrier] = []
    items: list[Item] = []
    areas: list[Area] = []
    creatures: list[Creature] = []
    remove: list[int] = []
    fill: list[Box] = []
    dig: list[Box] = []
    picture: Picture | None = None
    size: tuple[int, int] | None = None
    regridded: bool = False
    """Everything has moved onto another grid, so what the players remember of the floor is void."""


class AddFloors(Command):
    """Add the floors of another map. `Game.add_floors` reads them from a file."""

    action: Literal["floors"]
    scenes: list[Scene]
    notes: list[str] = []
