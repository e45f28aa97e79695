"""This module writes the guide's chapter on Turbo Challenge."""

from collections.abc import Iterator

from core.money import rate_words, spoken_dollars
from progressives.selectors.pots import summary_of
from reports.guide.blocks import Block, Points, Text
from reports.guide.facts import Facts
from turbo.rules import CODE, GAMES, MOST_CARDS


def turbo(facts: Facts) -> Iterator[Block]:
    if not (facts.priced_types and facts.hall.jurisdiction.allows_software_draw):
        return
    rules = facts.hall.rules
    yield Text(
        f"At some sessions we add {GAMES} quick one-line games, played on devices in the breaks, "
        f"with balls drawn by computer. A card costs {spoken_dollars(rules.turbo_price_cents)} a "
        f"game, from your balance, and you may buy {MOST_CARDS} for a game before it starts. "
        "Slide the shutters yourself, and press BINGO when you have a line. All who claim within "
        f"{rules.turbo_window_seconds} seconds of the first share "
        f"{rate_words(rules.turbo_prize_bp)} of that game's sales. "
        "A game that is not finished is refunded to your balance."
    )
    if rules.turbo_pot_bp:
        yield Text(
            f"Another {rate_words(rules.turbo_pot_bp)} goes into the Turbo pot, which is won by a "
            f"winning line that is complete within {rules.turbo_pot_count} calls."
        )
        if pot := facts.setup.pots.get(CODE):
            said = (pot.growing.sentence(""), *pot.winning.sentences(""))
            yield Points(tuple(each for each in summary_of(pot) if each not in said))
