"""This step of calling a ball keeps the camera's picture of it."""

from django.db import transaction

from core import clock
from floor.camera import live, stills


def keep_still(game_id: int, ball: int) -> None:
    """Keep the live picture, if there is one, once the call that is being made has committed."""
    camera = live.current()
    if camera and (jpeg := camera.live_jpeg()):
        file = stills.file_of(game_id, ball, clock.now())
        transaction.on_commit(lambda: camera.write_soon(file, jpeg), robust=True)
