"""This rule words the result of a linked game."""

from core.money import dollars
from core.words import listed
from links.play.messages import Notice


def ruling_words(notice: Notice) -> str:
    result, names = notice.result, {hall.number: hall.name for hall in notice.halls}
    if result is None:
        return "They are open, and play goes on."
    if not result.wins:
        return "No hall has a winner."
    wins = [
        f"{dollars(win.main_cents + win.pot_cents)} to {names[win.hall]}" for win in result.wins
    ]
    won = "The main prize and the pot go" if result.pot_won else "The main prize goes"
    return f"{won} on call {result.call}: {listed(wins)}."
