"""These selectors read what this hall has heard from the others, and what it has told them."""

from typing import TypeVar

from django.db.models import QuerySet
from pydantic import BaseModel

from core.prepared import prepared
from links.halls import HOST
from links.joining.models import Link, LinkedHall
from links.wire.models import EVERY_HALL, Incoming, Outgoing

M = TypeVar("M", bound=BaseModel)


@prepared
def links_with_id(link_id: int) -> QuerySet[Link]:
    return Link.objects.filter(id=link_id)


@prepared
def halls_of(link_id: int) -> QuerySet[LinkedHall]:
    return LinkedHall.objects.filter(link_id=link_id)


@prepared
def _heard_on(link_id: int, topic: str) -> QuerySet[Incoming]:
    return Incoming.objects.filter(link_id=link_id, topic=topic).exclude(body="")


def heard(link: Link, topic: str, shape: type[M]) -> dict[int, M]:
    """Return each hall's newest message on a topic, by the hall's number."""
    return {row.hall: shape.model_validate_json(row.body) for row in _heard_on(link.pk, topic)}


def heard_from_host(link: Link, prefix: str, shape: type[M]) -> dict[str, M]:
    """Return the host's newest message on each topic that starts so, such as `game:20270301`."""
    rows = Incoming.objects.filter(link=link, hall=HOST, topic__startswith=prefix).exclude(body="")
    return {row.topic: shape.model_validate_json(row.body) for row in rows.order_by("topic")}


def sent(link: Link, prefix: str, shape: type[M], to: int = EVERY_HALL) -> dict[str, M]:
    """Return this hall's newest message on each topic that starts so, as hall `to` would get it."""
    rows = Outgoing.objects.filter(link=link, topic__startswith=prefix, to__in={EVERY_HALL, to})
    return {row.topic: shape.model_validate_json(row.body) for row in rows.order_by("topic")}
