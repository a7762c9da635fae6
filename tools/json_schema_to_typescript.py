"""Writes the JSON Schemas that Pydantic makes as TypeScript types."""

import json
from typing import Any

Schema = dict[str, Any]

_SCALARS = {
    "string": "string",
    "integer": "number",
    "number": "number",
    "boolean": "boolean",
    "null": "null",
}


class Namespace:
    """A TypeScript namespace, which gathers each named type that its schemas refer to."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._types: dict[str, str] = {}

    def define(self, name: str, text: str) -> None:
        if self._types.setdefault(name, text) != text:
            raise ValueError(f"Two types are named {name}. Rename one:\n{self._types[name]}\n{text}")

    def add(self, schema: Schema) -> str:
        """The type of a whole schema. Those in its `$defs` are defined under their own names."""
        for name, definition in schema.get("$defs", {}).items():
            self.define(name, self.type_of(definition))
        return self.type_of(schema)

    def type_of(self, schema: Schema) -> str:
        if "$ref" in schema:
            return str(schema["$ref"].rpartition("/")[2])
        if "const" in schema:
            return json.dumps(schema["const"])
        if "enum" in schema:
            return " | ".join(map(json.dumps, schema["enum"]))
        if members := schema.get("anyOf") or schema.get("oneOf"):
            return " | ".join(dict.fromkeys(self.type_of(member) for member in members))
        if schema.get("type") == "array":
            return self._array(schema)
        if schema.get("type") == "object":
            return self._object(schema)
        return _SCALARS[schema["type"]] if "type" in schema else "unknown"

    def _array(self, schema: Schema) -> str:
        if "prefixItems" in schema:
            return f"[{', '.join(map(self.type_of, schema['prefixItems']))}]"
        item = self.type_of(schema.get("items", {}))
        if "maxItems" in schema and schema["maxItems"] == schema.get("minItems"):
            return f"[{', '.join([item] * schema['maxItems'])}]"
        return f"({item})[]" if " | " in item else f"{item}[]"

    def _object(self, schema: Schema) -> str:
        """One that names its keys gets no others, whatever Python allows, or a misspelt key would pass."""
        if "properties" not in schema:
            values = schema.get("additionalProperties")
            if isinstance(values, dict):
                return f"Record<string, {self.type_of(values)}>"
            return "Record<string, unknown>"
        members = [
            f"{name}{'' if name in schema.get('required', ()) else '?'}: {self.type_of(value)}"
            for name, value in schema["properties"].items()
        ]
        return f"{{ {'; '.join(members)} }}" if members else "Record<string, never>"

    def __str__(self) -> str:
        lines = [f"  type {name} = {text};" for name, text in sorted(self._types.items())]
        return "\n".join([f"declare namespace {self._name} {{", *lines, "}"])


def table(rows: dict[str, str]) -> str:
    """An object type with a line for each key, so that a change to one shows as one line of a diff."""
    return "\n".join(["{", *(f"    {key}: {text};" for key, text in sorted(rows.items())), "  }"])
