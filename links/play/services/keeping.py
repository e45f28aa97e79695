"""These services keep a linked game in step after anything in this hall has changed it."""

from core.commands import command, note
from core.errors import Refusal, find
from games.models import Game
from games.selectors.play import read_game
from links.joining.models import Link
from links.play.models import LinkedGame
from links.play.selectors import linked_game_of
from links.play.services.following import follow
from links.play.services.hosting import lead, open_game
from links.play.services.replaying import replay_missed_balls
from sessions.selectors.sessions import get_session


def keep_in_step(game_id: int) -> Game:
    """Call this inside a command. It returns the game as it then stands."""
    game = read_game(game_id)
    game.session = get_session(game.session_id)
    linked = linked_game_of(game_id) or _add(game)
    if linked.link.code != game.link:
        message = f"{game.name} is a game of {linked.link.name}. Drop it, and add another game."
        raise Refusal("linked_game", message)
    replay_missed_balls(linked, game)
    (lead if linked.link.is_host else follow)(linked, game)
    return game


def _add(game: Game) -> LinkedGame:
    link = find(Link.objects.all(), f"such link for {game.name}", code=game.link)
    if link.is_host:
        return open_game(link, game)
    return LinkedGame.objects.create(link=link, game=game)


@command("link.sales_reported")
def report_sales(*, actor: None = None, game_id: int) -> None:
    game = keep_in_step(game_id)
    note(session_id=game.session_id, game=game_id, only_link=True)
