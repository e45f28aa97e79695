"""A clause is a subject that a province requires a hall's written rules to cover."""

from typing import NamedTuple

BLANK = "___"  # It marks a gap in a suggestion, which the hall must fill in before it saves.


class Clause(NamedTuple):
    """A clause with a `prompt` needs the hall's own words. The guide prints others from set-up."""

    number: str
    title: str
    prompt: str = ""
    suggestion: str = ""  # Wording to start from. It counts only once the hall has saved it.
    chapters: tuple[str, ...] = ("House rules",)  # Where the game guide answers it.
    linked: bool | None = None  # It applies only while the hall plays a linked game, or plays none.

    @property
    def key(self) -> str:
        """Return the key of the written policy that answers this clause."""
        number = self.number.replace(".", "-").replace(" ", "-")
        return f"clause-{number}-linked" if self.linked else f"clause-{number}"
