"""This class is what the apps below `links` know of a linked game: see `games/linking.py`."""

from core.errors import Refusal
from core.questions import ask
from core.words import listed
from games.linking import Act
from games.models import Game
from hall.provinces.jurisdictions import Jurisdiction
from hall.provinces.registry import JURISDICTIONS
from links.halls import HOST
from links.play.models import LinkedGame
from links.play.rules import obstacles, steps
from links.play.rules.obstacles import refuse_for
from links.play.selectors import get_linked_game, reports_on
from links.play.services.following import game_to_join
from links.play.services.keeping import keep_in_step

# The link may change these at the end of a command, and the command's answer must show that.
MOVED_BY_THE_LINK = (
    "status", "ended_at", "drawn", "turn", "last_ball_at", "showing", "auto_call_seconds",
    "ask_due",
)  # fmt: skip


class Links:
    def require(self, game: Game, act: Act) -> None:
        linked = get_linked_game(game.id)
        if linked.report.replaying and act in ("show", "call", "late_balls"):
            raise Refusal("link_catching_up", steps.BEHIND)
        if linked.report.parting:
            return
        if act == "claim":
            refuse_for(steps.to_claiming(linked.notice, linked.report))
        elif linked.link.is_host:
            _require_at_host(linked, game, act)
        elif act not in ("start", "give_up"):
            message = f"The host of {linked.link.name} calls this game, and corrects its balls."
            raise Refusal("host_calls", message)
        elif act == "start" and not (linked.number or game_to_join(linked, game, starting=True)):
            raise Refusal("link_not_open", steps.NOT_OPENED)

    def procedure(self, game: Game) -> Jurisdiction:
        linked, own = get_linked_game(game.id), game.session.jurisdiction
        province = linked.notice.province if linked.notice else linked.link.province
        return JURISDICTIONS.get(province, own)

    def keep_in_step(self, game: Game) -> None:
        now = keep_in_step(game.id)
        for name in MOVED_BY_THE_LINK:
            setattr(game, name, getattr(now, name))


def _require_at_host(linked: LinkedGame, game: Game, act: Act) -> None:
    notice = linked.notice
    assert notice, "A host makes its notice as its session opens."
    others = [hall for hall in notice.halls if hall.in_play and hall.joined and hall.number != HOST]
    if act == "late_balls" and others:
        raise Refusal(
            "link_late_balls",
            "The other halls must hear each ball in turn. Call these one at a time, "
            "or have a manager go on without the other halls.",
        )
    if act in ("show", "late_balls"):
        refuse_for(obstacles.to_showing(notice))
    elif act == "call":
        refuse_for(obstacles.to_calling(notice, reports_on(linked)))
    elif act == "correct":
        refuse_for(obstacles.to_correcting(notice))
    elif act == "give_up" and others and notice.phase != "over":
        names = listed([hall.name for hall in others])
        outcome = "finish it alone" if notice.log else "refund its paper"
        ask(
            f"{game.name} is also being played at {names}, which must then {outcome}.", yes="End it"
        )
