"""This class describes one section of the set-up file."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from core.words import counted
from hall.staff.models import Staff


@dataclass(frozen=True)
class Section:
    """A section is one named part of the file.

    Its `load` and `tidy` run inside the import's one command.
    """

    name: str
    shape: Any
    dump: Callable[[], Any]
    load: Callable[[Staff | None, Any], object]
    # In a list, no two entries may have the same key.
    key: Callable[[Any], Hashable] | None = None
    # This removes what the file does not hold, once every section has been loaded.
    tidy: Callable[[Staff | None, Any], object] | None = None
    # A file may lack it, and that part is then left as it is. Any new section must be optional.
    optional: bool = False
    # These say what its entries are called, if its name will not do.
    one: str = ""
    many: str = ""

    @property
    def title(self) -> str:
        return self.name.replace("_", " ")

    def counted(self, count: int) -> str:
        one = self.one or self.title.replace("ies", "y").removesuffix("s")
        return counted(count, one, self.many or self.title)
