"""Writes results.schema.json from the records: `make schema`. Only development needs pydantic."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from types import GenericAlias
from typing import Any, get_args, get_type_hints

from pydantic import ConfigDict, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from regreport.checks import CHECKS
from regreport.prediction.checks import PREDICTION_CHECKS
from regreport.results.records import Results
from regreport.results.schema import SCHEMA_FILE, SCHEMA_VERSION

_CONFIG = ConfigDict(use_attribute_docstrings=True)


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def typed_dict_schema(self, schema: Any) -> dict[str, Any]:
        """Return a record's schema, in which keys added within a format version are not required."""
        record = super().typed_dict_schema(schema)
        added = [key for key, value in record["properties"].items() if value.pop("added", False)]
        record["required"] = [key for key in record.get("required", []) if key not in added]
        return record


class _EvidenceGenerator(_Generator):
    def float_schema(self, schema: Any) -> dict[str, Any]:
        """Allow null for any float, since odd data can make a statistic NaN, which is stored as null."""
        return {"type": ["number", "null"]}


def generated_schema() -> dict[str, Any]:
    evidence = {name: evidence_of(check.run) for name, check in (CHECKS | PREDICTION_CHECKS).items()}
    records = _definitions([Results], _Generator) | _definitions(evidence.values(), _EvidenceGenerator)
    check = records["Check_Any_"]
    check["properties"]["evidence"]["type"] = "object"
    check["allOf"] = [_evidence_rule(name, record.__name__) for name, record in evidence.items()]
    return {
        "$schema": _Generator.schema_dialect,
        "title": f"regreport results, version {SCHEMA_VERSION}",
        **{key: value for key, value in records.pop("Results").items() if key != "title"},
        "$defs": records,
    }


def _definitions(records: Iterable[type], generator: type[GenerateJsonSchema]) -> dict[str, Any]:
    # pydantic takes a configuration only for a type that cannot carry its own, such as a tuple.
    together: Any = GenericAlias(tuple, tuple(records))
    adapter = TypeAdapter(together, config=_CONFIG)
    return adapter.json_schema(schema_generator=generator, union_format="primitive_type_array")["$defs"]


def evidence_of(check: Callable[..., Any]) -> type:
    """Return a check's evidence type, read from its annotation `-> Finding[Evidence]`."""
    (record,) = get_args(get_type_hints(check)["return"])
    return record


def _evidence_rule(check_id: str, record: str) -> dict[str, Any]:
    """Return the rule that ties a check to its evidence record. A check that measured nothing has empty evidence."""
    return {
        "if": {"properties": {"id": {"const": check_id}, "evidence": {"minProperties": 1}}},
        "then": {"properties": {"evidence": {"$ref": f"#/$defs/{record}"}}},
    }


if __name__ == "__main__":
    text = json.dumps(generated_schema(), indent=2, ensure_ascii=False)
    (Path(__file__).parents[1] / SCHEMA_FILE).write_text(text + "\n", "utf-8")
