from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from hall.models import Staff


@dataclass(frozen=True)
class Section:
    """One named part of the file. `load` and `tidy` run inside the import's one command."""

    name: str
    shape: Any
    dump: Callable[[], Any]
    load: Callable[[Staff | None, Any], object]
    # For a list: what no two of its entries may share.
    key: Callable[[Any], Hashable] | None = None
    # Removes what the file does not hold, once every section has been loaded.
    tidy: Callable[[Staff | None, Any], object] | None = None
    # A section that older files lack is optional: without it, that part is left as it is.
    optional: bool = False

    @property
    def title(self) -> str:
        return self.name.replace("_", " ")
