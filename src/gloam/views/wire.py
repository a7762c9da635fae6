"""The one encoder of views: real values become JSON here, and the same annotations give the JSON Schema.

A view travels to a screen as named parts, so that a change resends only the parts that it touches. What
covers the map is then packed, so that an open field costs next to nothing.
"""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from typing import Annotated, Any, Generic, NamedTuple, NotRequired, cast, get_args, get_origin

from pydantic import ConfigDict, Field, GetCoreSchemaHandler, GetJsonSchemaHandler, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import CoreSchema, core_schema, to_jsonable_python
from typing_extensions import TypedDict, get_type_hints

from gloam.geometry.raster import Raster
from gloam.knowledge.chunks import CHUNK, WHOLE_CHUNK
from gloam.scene import Barrier, Square
from gloam.views.memo import T
from gloam.views.packing import RasterJson, Runs, bytes_of, colors_of, encode_raster, runs_of

Json = dict[str, Any]


@dataclass(frozen=True)
class SentAs:
    """Annotates a value that `encode` turns into JSON of another `shape`."""

    shape: Any
    encode: Callable[[Any], Any]
    packed: "SentAs | None" = None
    """How it is sent in a packed view, if that differs."""

    def form(self, *, packed: bool) -> "SentAs":
        return self.packed if packed and self.packed else self

    def __get_pydantic_core_schema__(self, _: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        def encode(value: Any, info: core_schema.SerializationInfo) -> Any:
            return self.form(packed=bool(info.context)).encode(value)

        forms = [handler.generate_schema(self.form(packed=packed).shape) for packed in (False, True)]
        serialization = core_schema.plain_serializer_function_ser_schema(encode, info_arg=True)
        return core_schema.no_info_after_validator_function(
            lambda value: value, core_schema.union_schema([*forms]), serialization=serialization
        )

    def __get_pydantic_json_schema__(self, schema: Any, handler: GetJsonSchemaHandler) -> Json:
        plain, packed = schema["schema"]["choices"]
        return handler(packed if isinstance(vars(handler)["generate_json_schema"], _PackedSchema) else plain)


class OneByOne:
    """Annotates a list whose members mostly stay the same objects, and so need not be encoded again."""


class ByField:
    """Annotates a record, or None, that is encoded a field at a time. Pydantic would copy its runs."""


@dataclass(frozen=True)
class Keyed:
    """Annotates a dict or a list whose members travel as parts of their own, each named "family/key"."""

    family: str
    key: Callable[[Any], Hashable] | None = None
    """Gives the key of a list's member."""


class JsonOf(Json, Generic[T]):
    """The type of a `T` that is encoded already."""

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return handler.generate_schema(*get_args(source))


def as_object(row: Any) -> SentAs:
    """Sends a named tuple with its names, and not as a list."""
    shape = TypedDict(f"{row.__name__}Json", get_type_hints(row))  # type: ignore[misc]
    return SentAs(shape, row._asdict)


def _hex(bits: int) -> str:
    return bits.to_bytes(CHUNK * CHUNK // 8, "little").hex()


def encode_chunk(chunk: Json) -> Json:
    """With its bits in hex, and lists for its tuples."""
    bits = {key: _hex(chunk[key]) for key in ("known", "whole", "outdoors") if key in chunk}
    encoded: Json = to_jsonable_python(chunk | bits)
    return encoded


def pack_chunk(chunk: Json) -> Json:
    """With a word in place of the bits that are most often full, or the same twice.

    Its many polygons are not copied, since a tuple is sent as a list is.
    """
    known, parts = chunk["known"], chunk.keys() & ("whole", "outdoors")
    packed = {key: "known" if chunk[key] == known else _hex(chunk[key]) for key in parts}
    return chunk | packed | {"known": "all" if known == WHOLE_CHUNK else _hex(known)}


def encode_marker(marker: Json) -> Json:
    """By hand, since Pydantic would copy each reason."""
    sent = marker | {"at": list(marker["at"])}
    if ruling := marker.get("ruling"):
        sent["ruling"] = ruling.to_dict()
    return sent


def _wall(barrier: Barrier) -> Json:
    stated: Json = _adapter(Barrier).dump_python(barrier, mode="json", exclude_defaults=True)
    return {"kind": barrier.kind} | stated


Grid = Annotated[Raster, SentAs(RasterJson, encode_raster)]
Bytes = Annotated[Raster, SentAs(str, bytes_of, SentAs(Runs, runs_of))]
"""Sent without its box: a byte for each square, in base64."""
Colors = Annotated[Raster, SentAs(str, colors_of, SentAs(Runs, runs_of))]
"""Of 0xRRGGBB, and sent without its box: three bytes for each square, in base64."""
Squares = Annotated[
    Raster, SentAs(list[Square], lambda mask: mask.squares().tolist(), SentAs(RasterJson, encode_raster))
]
"""A mask, sent as a list of its squares."""
_BITS = Field(description="Hex, little-endian: bit 16 * i + j is the square (x + i, y + j).")
Bits = Annotated[int, SentAs(Annotated[str, _BITS], _hex)]
"""The squares of a chunk, as `knowledge.chunks.bits_of` packs them."""
Wall = Annotated[Barrier, SentAs(Barrier, _wall)]
"""A map may have a great many, so each is sent without the keys that have their default values."""


@cache
def _adapter(model: Any) -> TypeAdapter[Any]:
    return TypeAdapter(model)


def record_of(thing: T) -> JsonOf[T]:
    """A dataclass as JSON. For a part of a scene, that is what the `edit` command takes back."""
    kind: type = type(thing)
    return cast(JsonOf[T], _adapter(kind).dump_python(thing, mode="json"))


_Field = tuple[Callable[[Any], Any], Keyed | OneByOne | None]


def _field(shape: Any, *, packed: bool) -> _Field:
    """The encoder of a field's value or else of each of its members, and how those are kept apart."""
    origin: object = get_origin(shape)
    match get_args(shape):
        case (inner,) if origin is NotRequired:
            return _field(inner, packed=packed)
        case (members, Keyed() | OneByOne() as apart):
            return _field(get_args(members)[-1], packed=packed)[0], apart
        case (_, SentAs() as sent):
            return sent.form(packed=packed).encode, None
        case (record, ByField()):
            return partial(_by_field, _fields((get_args(record) or [record])[0], packed=packed)), None
    return partial(_adapter(shape).dump_python, mode="json", context=packed), None


def _by_field(fields: dict[str, _Field], record: Json | None) -> Json | None:
    return record and {name: fields[name][0](value) for name, value in record.items()}


@cache
def _fields(model: type, *, packed: bool) -> dict[str, _Field]:
    shapes = get_type_hints(model, include_extras=True)
    return {name: _field(shape, packed=packed) for name, shape in shapes.items()}


class _Encoded(NamedTuple):
    """One field of a view."""

    value: Any
    sent: Any
    is_family: bool
    """What is sent is several parts, by name."""
    members: dict[int, tuple[Any, Any]]
    """If they are encoded apart: by its id, each member and its JSON."""


class Encoder:
    """Encodes one seat's view time after time. A value that is still the same object is not encoded again.

    Its JSON is then the same object too, so a server can tell at once that there is nothing to send.
    """

    def __init__(self, model: type, *, packed: bool = True) -> None:
        self._fields = _fields(model, packed=packed)
        self._last: dict[str, _Encoded] = {}

    def _encode(self, name: str, value: Any, last: _Encoded | None) -> _Encoded:
        encode, apart = self._fields[name]
        if not apart:
            return _Encoded(value, encode(value), False, {})
        is_family, made = isinstance(apart, Keyed), last.members if last else {}
        members = value.values() if isinstance(value, Mapping) else value
        pairs = [made.get(id(member)) or (member, encode(member)) for member in members]
        sent: Any = [part for _, part in pairs]
        if isinstance(apart, Keyed):
            keys = map(apart.key, value) if apart.key else value
            sent = {f"{apart.family}/{key}": part for key, part in zip(keys, sent, strict=True)}
        return _Encoded(value, sent, is_family, {id(pair[0]): pair for pair in pairs})

    def _encoded(self, view: Mapping[str, Any]) -> dict[str, _Encoded]:
        fields = {}
        for name, value in view.items():
            last = self._last.get(name)
            fields[name] = last if last and last.value is value else self._encode(name, value, last)
        self._last = fields
        return fields

    def parts(self, view: Mapping[str, Any]) -> Json:
        """The view as a screen is sent it."""
        parts: Json = {}
        for name, (_, sent, is_family, _) in self._encoded(view).items():
            if is_family:
                parts |= sent
            else:
                parts[name] = sent
        return parts

    def whole(self, view: Mapping[str, Any]) -> Json:
        """The view as one object, in which each keyed field is a list. Only their members are kept."""
        fields = self._encoded(view).items()
        return {name: [*field.sent.values()] if field.is_family else field.sent for name, field in fields}


class _SentSchema(GenerateJsonSchema):
    def field_is_required(self, field: Any, total: bool) -> bool:
        """A record is sent with all of its fields, even those that have defaults."""
        return field["type"] != "typed-dict-field" or super().field_is_required(field, total)


class _PackedSchema(_SentSchema):
    """`SentAs` gives this one its packed shape."""


def schema_of(model: Any, *, packed: bool = False) -> Json:
    """The JSON Schema of a model once it is encoded. It allows no key that the model lacks."""
    config = ConfigDict(extra="forbid", use_attribute_docstrings=True)
    # Pydantic takes no config for a TypedDict itself, but hands a list's config down to its members.
    adapter = TypeAdapter(list[model], config=config)
    generator = _PackedSchema if packed else _SentSchema
    definitions = adapter.json_schema(mode="serialization", schema_generator=generator)["$defs"]
    if "Barrier" in definitions:
        definitions["Barrier"]["required"] = ["kind", "points", "id"]  # See `Wall`.
    root: Json = definitions.pop(model.__name__)
    return root | {"$defs": definitions}


def parts_schema(model: type) -> Json:
    """The same for a view in parts. Each keyed field becomes a pattern, such as "^creature/"."""
    schema: Json = schema_of(model, packed=True) | {"patternProperties": {}}
    for name, (_, keyed) in _fields(model, packed=True).items():
        if isinstance(keyed, Keyed):
            members = schema["properties"].pop(name)
            member = members["items" if keyed.key else "additionalProperties"]
            schema["patternProperties"][f"^{keyed.family}/"] = member
    schema["required"] = [name for name in schema["required"] if name in schema["properties"]]
    return schema
