"""This module holds families of classes, from which a key in JSON chooses one."""

from collections.abc import Callable, Iterator
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import CoreSchema, PydanticKnownError, core_schema

from core.words import listed


class Keyed(Protocol):
    key: ClassVar[str]


Kind = TypeVar("Kind", bound=Keyed)
Added = TypeVar("Added", bound=type[Any])


class Kinds(Generic[Kind]):
    """This holds the classes of one family, in the order in which they were added.

    A field typed `Annotated[str, family]` accepts only their keys, and the API's schema lists
    them. So a class that is decorated with `add` needs to be named nowhere else.
    """

    def __init__(self) -> None:
        self.by_key: dict[str, type[Kind]] = {}

    def add(self, kind: Added) -> Added:
        if kind.key in self.by_key:
            raise ValueError(f"Two kinds have the key “{kind.key}”.")
        self.by_key[kind.key] = kind
        return kind

    def __getitem__(self, key: str) -> type[Kind]:
        return self.by_key[key]

    def __iter__(self) -> Iterator[type[Kind]]:
        return iter(self.by_key.values())

    def knows(self, key: object) -> bool:
        return isinstance(key, str) and key in self.by_key

    def keys_where(self, applies: Callable[[type[Kind]], bool]) -> list[str]:
        """Return the keys of some kinds, for a query that looks inside stored JSON."""
        return [kind.key for kind in self if applies(kind)]

    def _checked(self, key: object) -> object:
        if self.knows(key):
            return key
        expected = listed([repr(each) for each in self.by_key], "or")
        raise PydanticKnownError("literal_error", {"expected": expected})

    def __get_pydantic_core_schema__(self, _: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_before_validator_function(self._checked, handler(str))

    def __get_pydantic_json_schema__(
        self, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> dict[str, Any]:
        return {"enum": list(self.by_key), "type": "string"}
