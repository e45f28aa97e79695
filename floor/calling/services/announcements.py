from floor.stage.selectors import the_stage
from sessions.models import BingoSession


def announce(session: BingoSession, text: str) -> None:
    """For the monitors and the caller's words, until the next game starts. Inside a command."""
    stage = the_stage()
    stage.announcement, stage.announced_for = text, session
    stage.save()
