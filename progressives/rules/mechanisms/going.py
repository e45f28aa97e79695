"""These are the ways in which a pot that has stopped at its cap comes to be a MUST GO."""

from collections.abc import Iterator

from core.kinds import Kinds
from progressives.rules.mechanisms.base import Mechanism


class Going(Mechanism):
    @property
    def session_at_cap(self) -> int | None:
        """Return which of the sessions played at the cap must pay the pot, counting from 1."""
        return None

    def faults(self) -> Iterator[str]:
        if self.session_at_cap and self.plan.cap_cents is None:
            yield "A pot that must go at its cap needs a cap."
        if self.session_at_cap and self.plan.cap.has_must_go:
            yield "This pot already must go in the session that reaches its cap. Choose one rule."

    def sentence(self) -> str:
        return ""


GOINGS: Kinds[Going] = Kinds()


@GOINGS.add
class WaitsAtCap(Going):
    key = "never"
    title = "Never"
    meaning = "It waits at the cap until it is won."


@GOINGS.add
class GoesAtCap(Going):
    key = "at_cap"
    title = "At once"
    meaning = "In the session that plays for the capped prize first."

    @property
    def session_at_cap(self) -> int:
        return 1

    def sentence(self) -> str:
        how = self.plan.winning.must_go_words
        return f"It must go in the first session played at its cap, {how}."


@GOINGS.add
class GoesAfterSessionsAtCap(Going):
    key = "session_at_cap"
    title = "After some sessions"
    meaning = "Only those that play for the capped prize are counted."
    settings = ("must_go_session",)

    @property
    def session_at_cap(self) -> int:
        return self.plan.must_go_session

    def sentence(self) -> str:
        return (
            f"It must go in session {self.session_at_cap} at its cap, "
            f"{self.plan.winning.must_go_words}. Only sessions that complete its game are counted."
        )
