"""These selectors say which monitors and devices follow the hall, and which have dropped off."""

import re

from django.db.models import Exists, OuterRef

from floor.console.shapes import LostScreen, Screens
from floor.live import process
from games.models import Game
from sales.accounts.models import Device
from sales.accounts.selectors.dealt import faces_in_play

_DEVICE = re.compile(r"device-([0-9]{1,12})")


def monitors() -> Screens:
    screens = process.screens()
    return Screens.model_validate(
        {
            "named": [name for name in screens.named if not _DEVICE.fullmatch(name)],
            "lost": [each for each in screens.lost if not _DEVICE.fullmatch(each.name)],
        }
    )


def devices() -> Screens:
    """Return the devices. One counts as lost only while paired, with faces still to play."""
    screens = process.screens()
    gone = {int(found[1]): each for each in screens.lost if (found := _DEVICE.fullmatch(each.name))}
    playing = faces_in_play().filter(game__status__in=Game.UNFINISHED)
    theirs = playing.filter(account=OuterRef("account"))
    missed = Device.objects.filter(Exists(theirs), id__in=list(gone), ended_at=None) if gone else []
    return Screens(
        named=[name for name in screens.named if _DEVICE.fullmatch(name)],
        lost=[LostScreen.model_validate(gone[device.id]) for device in missed],
    )
