"""Typed values from untrusted JSON data, with errors that name the field at fault."""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from numbers import Integral, Real
from typing import Any, TypeVar

from bioee.document import Span
from bioee.errors import InputError

T = TypeVar("T")

_WHOLE = "the record"
_SURROGATE = re.compile("[\ud800-\udfff]")


class _WrongType(Exception):
    """Holds what the value should have been; `Fields` adds where it was."""


class Fields:
    """One object of a record, which knows its place so that errors can name it."""

    __slots__ = ("place", "values")

    def __init__(self, values: Any, place: str = _WHOLE) -> None:
        if not isinstance(values, dict | Mapping):
            raise InputError(f"{place} must be an object with named fields, not {values!r:.60}")
        self.values, self.place = values, place

    def optional(self, key: str, convert: Callable[[Any], T]) -> T | None:
        value = self.values.get(key)
        try:
            return None if value is None else convert(value)
        except _WrongType as error:
            expected, found = error.args
            raise InputError(
                f'"{key}" of {self.place} needs {expected}, not {found!r:.60}'
            ) from None

    def required(self, key: str, convert: Callable[[Any], T]) -> T:
        value = self.optional(key, convert)
        if value is None:
            present = ", ".join(str(k) for k, v in self.values.items() if v is not None)
            raise InputError(f'{self.place} has no "{key}" (it has: {present or "nothing"})')
        return value

    def each(self, key: str, convert: Callable[[Any], T]) -> tuple[T, ...]:
        return self.optional(key, lambda values: tuple(map(convert, as_list(values)))) or ()

    def parts(self, key: str) -> list["Fields"]:
        prefix = "" if self.place == _WHOLE else f"{self.place}."
        values = self.optional(key, as_list) or ()
        return [Fields(value, f"{prefix}{key}[{index}]") for index, value in enumerate(values)]


def as_string(value: Any) -> str:
    if not isinstance(value, str):
        raise _WrongType("a string", value)
    if not value.isascii() and _SURROGATE.search(value):  # JSON can spell one; UTF-8 cannot
        raise _WrongType("a string without half of a UTF-16 surrogate pair", value)
    return str(value)


def as_id(value: Any) -> str:
    """PubMed ids are often stored as numbers."""
    return (
        str(int(value)) if not isinstance(value, str) and _is_integer(value) else as_string(value)
    )


def _is_integer(value: Any) -> bool:
    if isinstance(value, float):  # pandas makes floats of a column with a gap
        return value.is_integer()
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))


def as_offset(value: Any) -> int:
    if not _is_integer(value):
        raise _WrongType("a whole number", value)
    return int(value)


def as_score(value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, float | Real) or not math.isfinite(value):
        raise _WrongType("a number", value)
    return float(value)


def as_flag(value: Any) -> bool:
    if not isinstance(value, bool) and getattr(value, "dtype", None) != "bool":
        raise _WrongType("true or false", value)
    return bool(value)


def as_list(value: Any) -> list[Any]:
    if isinstance(value, list):
        return value
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise _WrongType("a list", value)
    return list(value)


def as_span(value: Any) -> Span:
    if not isinstance(value, Iterable) or len(offsets := as_list(value)) != 2:
        raise _WrongType("[start, end] pairs", value)
    return as_offset(offsets[0]), as_offset(offsets[1])
