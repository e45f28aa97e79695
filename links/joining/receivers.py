"""These handlers act on the topic `link`."""

from links.joining.messages import TOPIC, Description, Membership
from links.joining.models import Ending
from links.joining.services.describing import follow
from links.joining.services.hosting import end_hall
from links.wire.handlers import Received, receives


@receives(TOPIC, Description, sender="host")
def follow_the_host(received: Received[Description]) -> None:
    follow(received.link, received.message)


@receives(TOPIC, Membership, sender="member")
def let_a_member_go(received: Received[Membership]) -> None:
    hall = received.link.halls.get(number=received.hall)
    if received.message.left and hall.active:
        end_hall(received.link, hall, Ending.LEFT)
