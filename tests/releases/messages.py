"""What a release says to other halls, and what it takes that to mean."""

import json
from dataclasses import asdict

from pydantic_core import to_jsonable_python

from links.books.messages import Check, Statement
from links.halls import HOST
from links.joining.messages import Description, Membership
from links.joining.rules import InvitationCode, read_code
from links.play.messages import Notice, Report
from links.play.rules.results import settlement
from links.wire import protocol
from links.wire.handlers import handler_of
from links.wire.models import Incoming, Outgoing
from links.wire.protocol import Farewell, Heading, Hello, Mark, Offer, Welcome

SHAPES = {
    "hello": Hello,
    "offer": Offer,
    "welcome": Welcome,
    "farewell": Farewell,
    "heading": Heading,
    "the host's link": Description,
    "a member's link": Membership,
    "the host's game": Notice,
    "a member's game": Report,
    "the host's statement": Statement,
    "a member's statement": Check,
}
WRITTEN = "2027-02-14T23:30:00+00:00"
INVITATION = InvitationCode("hall.example.org:8470", "ab" * 32, "cd" * 16)


def _bare(schema, parts):
    """A JSON schema with no prose, and none of Python's names."""
    if isinstance(schema, list):
        return [_bare(each, parts) for each in schema]
    if not isinstance(schema, dict):
        return schema
    named = _bare(parts[schema["$ref"].rpartition("/")[2]], parts) if "$ref" in schema else {}
    return named | {
        key: _bare(value, parts)
        for key, value in schema.items()
        if not (key in ("$ref", "title", "description") and isinstance(value, str))
    }


def language():
    """All that a hall could say, since a field or a choice that is new cannot be read."""
    schemas = {name: shape.model_json_schema() for name, shape in SHAPES.items()}
    parts = {name: schema.pop("$defs", {}) for name, schema in schemas.items()}
    return {name: _bare(schema, parts[name]) for name, schema in schemas.items()} | {
        "path": protocol.PATH,
        "caught up": protocol.CAUGHT_UP,
        "frame": protocol.framed("link", 7, WRITTEN, "{}").decode(),
        "invitation": asdict(read_code(INVITATION.written())) | {"code": INVITATION.written()},
    }


def greetings():
    """Every release must read these, whatever its protocol, to learn that the other's differs."""
    heard = Mark(number=7, written=WRITTEN)
    hello = Hello(protocol=protocol.PROTOCOL, purpose="play", key="ef" * 32, heard=heard)
    farewell = Farewell(refused="releases_differ", words="Upgrade this hall.")
    return {"hello": hello.model_dump_json(), "farewell": farewell.model_dump_json()}


def understood(topic, hall, body):
    """A message as this release reads it, with the money that follows from it."""
    message = handler_of(topic, hall).shape.model_validate_json(body)
    cents = []
    if isinstance(message, Notice):
        cents = [message.main_cents, message.pot_cents]
        cents += [line.settles_cents for line in settlement(message)]
    elif isinstance(message, Statement):
        cents = [each.settles_cents for each in (*message.halls, *message.entries)]
    return {"topic": topic, "hall": hall, "body": message.model_dump_json(), "cents": cents}


def _traits(value, at):
    """Each field that is used, and each word that it holds."""
    if isinstance(value, dict):
        return {trait for key in value for trait in _traits(value[key], f"{at}/{key}")}
    if isinstance(value, list):
        return {(at, bool(value))} | {trait for each in value for trait in _traits(each, at)}
    return {(at, value if isinstance(value, str) else bool(value))}


class Listener:
    """It keeps each stored message that is unlike all those before it."""

    def __init__(self):
        self.kept, self.seen = [], set()

    def listen(self):
        sent = Outgoing.objects.values_list("topic", "link__own_number", "body")
        for topic, hall, body in [*sent, *Incoming.objects.values_list("topic", "hall", "body")]:
            traits = _traits(json.loads(body), f"{topic} {hall == HOST}")
            if not traits <= self.seen:
                self.seen |= traits
                self.kept.append(understood(topic, hall, body) | {"body": body})

    def recording(self):
        self.listen()
        return {"protocol": protocol.PROTOCOL, "messages": self.kept}


def protocol_now():
    said = {"protocol": protocol.PROTOCOL, "greetings": greetings(), "language": language()}
    return to_jsonable_python(said)
