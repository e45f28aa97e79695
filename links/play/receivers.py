"""These handlers act on the topics `game:<number>`, and on a hall's coming and going."""

from core.errors import Refusal
from links.joining.models import Link
from links.play.messages import Notice, Report
from links.play.selectors import unsettled_games
from links.play.services.following import take_notice
from links.play.services.hosting import take_report
from links.play.services.keeping import keep_in_step
from links.wire.handlers import Change, Received, on_hall_change, receives


@receives("game", Notice, sender="host")
def follow_notice(received: Received[Notice]) -> None:
    if received.topic != f"game:{received.message.number}":
        raise Refusal("bad_message", "That notice is for another game.")
    take_notice(received.link, received.message)


@receives("game", Report, sender="member")
def heed_report(received: Received[Report]) -> None:
    number = received.topic.removeprefix("game:")
    if number.isascii() and number.isdigit() and len(number) <= 10:
        take_report(received.link, int(number), received.hall, received.message)


@on_hall_change
def heed_presence(link: Link, hall: int, change: Change) -> None:
    for game_id in unsettled_games(link).values_list("game", flat=True):
        keep_in_step(game_id)
