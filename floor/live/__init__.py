"""The push path: from a commit, through one snapshot, to every screen in the hall."""

from floor.live.loops import background_loop
from floor.live.process import announce, forget_screen, screens
from floor.live.roster import LostScreen, Screens

__all__ = ["LostScreen", "Screens", "announce", "background_loop", "forget_screen", "screens"]
