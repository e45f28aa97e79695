"""Turbo's pot has been announced once a game begins, so it cannot be adjusted until that ends."""

from progressives.services.side_games import IN_PLAY
from sessions.models import BingoSession
from turbo.models import TurboGame
from turbo.rules import CODE


def _session_in_play() -> BingoSession | None:
    game = TurboGame.objects.filter(status__in=TurboGame.IN_PLAY).first()
    return game.session if game else None


IN_PLAY[CODE] = _session_in_play
