"""Writes results.schema.json from the records: `make schema`. Only development needs pydantic."""

import json
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from regreport.results.records import Results
from regreport.results.schema import SCHEMA_FILE, SCHEMA_VERSION

_CONFIG = ConfigDict(use_attribute_docstrings=True)


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def typed_dict_schema(self, schema: Any) -> dict[str, Any]:
        """Keys that were added within a format version are not required of a stored report."""
        record = super().typed_dict_schema(schema)
        added = [key for key, value in record["properties"].items() if value.pop("added", False)]
        record["required"] = [key for key in record.get("required", []) if key not in added]
        return record


def generated_schema() -> dict[str, Any]:
    # pydantic takes a configuration only for a type that cannot carry its own, such as a tuple.
    adapter: TypeAdapter[Any] = TypeAdapter(tuple[Results], config=_CONFIG)
    records = adapter.json_schema(schema_generator=_Generator, union_format="primitive_type_array")["$defs"]
    return {
        "$schema": _Generator.schema_dialect,
        **records.pop("Results"),
        "title": f"regreport results, version {SCHEMA_VERSION}",
        "$defs": records,
    }


if __name__ == "__main__":
    text = json.dumps(generated_schema(), indent=2, ensure_ascii=False)
    (Path(__file__).parents[1] / SCHEMA_FILE).write_text(text + "\n", "utf-8")
