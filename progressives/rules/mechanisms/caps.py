"""These are the things that can happen when a pot reaches its cap."""

from collections.abc import Iterator
from typing import ClassVar

from core.kinds import Kinds
from progressives.rules.mechanisms.base import Mechanism


class Cap(Mechanism):
    label: ClassVar[str] = "Cap"
    needs_cap: ClassVar[bool] = True
    has_seed: ClassVar[bool] = False
    has_must_go: ClassVar[bool] = False

    @property
    def most_held_cents(self) -> int | None:
        """Return the balance past which nothing more goes into the pot, if there is one."""
        return self.plan.cap_cents

    @property
    def most_paid_cents(self) -> int | None:
        """Return the prize past which sales make no difference, if there is one."""
        return self.plan.cap_cents

    def must_go_at(self, balance_cents: int) -> bool:
        """Tell whether a session must pay out a pot that holds this much."""
        return False

    def prize_from(self, balance_cents: int) -> int:
        """Return what a pot that holds this much pays, before its guaranteed minimum."""
        return balance_cents

    @property
    def plays_on_for_a_ticket(self) -> bool:
        """Tell whether play goes on when no winner of a lucky-number MUST GO holds a ticket."""
        return self.plan.must_go_without_ticket == "play_on"

    @property
    def left_for_next_pot(self) -> str:
        """Give the words for any money that this mechanism leaves to start the next pot."""
        return ""

    def faults(self) -> Iterator[str]:
        plan = self.plan
        if plan.cap_cents is None:
            if self.needs_cap:
                yield "A seed or a MUST GO needs a cap."
        elif max(plan.start_cents, plan.minimum_cents) > plan.cap_cents:
            yield "The pot cannot start above its cap."

    def sentence(self, cap: str) -> str:
        """Give the rule for the summary of a pot that has a cap. `cap` is its amount in words."""
        raise NotImplementedError


CAPS: Kinds[Cap] = Kinds()


@CAPS.add
class StopsAtCap(Cap):
    """A pot with no cap has this mechanism too."""

    key = "stop"
    title = "It stops"
    meaning = "Anything more stays with the hall."
    settings = ("must_go",)
    needs_cap = False

    def sentence(self, cap: str) -> str:
        return f"It stops growing at {cap}."


@CAPS.add
class SeedsAtCap(Cap):
    key = "seed"
    title = "The rest is a seed"
    meaning = "It is put by, and starts the next pot."
    settings = ("must_go",)
    has_seed = True

    @property
    def left_for_next_pot(self) -> str:
        return "the seed"

    def sentence(self, cap: str) -> str:
        return f"It is capped at {cap}. Anything more goes to a seed for the next pot."


@CAPS.add
class MustGoAtCap(Cap):
    """The pot keeps growing past its cap, and the session that takes it there pays it out."""

    key = "must_go"
    title = "It must go"
    meaning = "It can pass the cap, and that session plays until it is won."
    settings = ("must_go_pays",)
    label = "Must go at"
    has_must_go = True

    @property
    def _pays_whole(self) -> bool:
        return self.plan.must_go_pays == "whole"

    @property
    def most_held_cents(self) -> int | None:
        return None

    @property
    def most_paid_cents(self) -> int | None:
        return None if self._pays_whole else self.plan.cap_cents

    def must_go_at(self, balance_cents: int) -> bool:
        return self.plan.cap_cents is not None and balance_cents >= self.plan.cap_cents

    def prize_from(self, balance_cents: int) -> int:
        most = self.most_paid_cents
        return balance_cents if most is None else min(balance_cents, most)

    @property
    def left_for_next_pot(self) -> str:
        return "" if self._pays_whole else "what was over the cap"

    def sentence(self, cap: str) -> str:
        how = self.plan.winning.must_go_words
        paid = "The whole pot is paid." if self._pays_whole else f"It pays {cap}."
        return f"At {cap} or more it must go in that session, {how}. {paid}"
