"""This module writes the guide's chapter on linked games."""

from collections.abc import Iterator

from core.money import spoken_dollars
from core.words import listed
from reports.guide.blocks import Block, Heading, Points, Text
from reports.guide.facts import Facts


def linked_games(facts: Facts) -> Iterator[Block]:
    played = [game for kind in facts.priced_types for game in facts.games_at(kind) if game.link]
    for code in dict.fromkeys(game.link for game in played):
        link, games = facts.setup.links[code], [game for game in played if game.link == code]
        names, prize = listed(list({game.name: 1 for game in games})), games[0].parts[0].prize
        yield Heading(link.name)
        yield Text(
            f"We play {names} with other halls, on one run of balls, for {link.pattern}. "
            f"A sheet is {link.faces} ON, and costs {spoken_dollars(link.price_cents)} in every "
            "hall. Sales close as the game starts."
        )
        in_hall = (
            f"The first bingo in this hall wins {prize.words()}, even if another hall has "
            "already had one. Keep daubing: the balls go on until every hall has had its bingo."
        )
        yield Points((*link.sentences(), in_hall))
        yield Text(f"For example: {prize.example()}")
    if played:
        yield Heading("In every linked game")
        yield Points(
            (
                "Call bingo as usual. Play stops in every hall, and each is shown the face and "
                "the name of its hall, but never the player's.",
                "Bingos on the same call share the main prize and the pot, one share to a face, "
                "in whichever halls they are. We pay our own winners here.",
                "If we are cut off from the link before the first ball, your paper is refunded.",
                "If we are cut off later, play stops. If it cannot go on, we finish with our own "
                "blower. Any of the link's prizes that were still open are then played for "
                "from this hall's sales alone, without what the pot held before.",
            )
        )
