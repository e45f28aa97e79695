"""Whose cash a payment goes into or comes out of."""

from hall import clock
from hall.models import Staff
from sales.models import Drawer
from sessions.models import BingoSession


def drawer_for(*, staff: Staff, session: BingoSession) -> Drawer:
    """Their open drawer, opened on first use with no float. Call it inside a command."""
    found = Drawer.objects.filter(staff=staff, session=session, closed_at=None).first()
    return found or Drawer.objects.create(staff=staff, session=session, opened_at=clock.now())
