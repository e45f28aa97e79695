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
    denies_links: bool = False  # The suggestion says that the hall plays no linked game.

    @property
    def key(self) -> str:
        """Return the key of the written policy that answers this clause."""
        return "clause-" + self.number.replace(".", "-").replace(" ", "-")
