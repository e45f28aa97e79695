"""This command changes the paper that a game is played on."""

from core.commands import command, note
from core.errors import Refusal, find
from games.models import Game
from games.selectors.paper import perm_named
from games.selectors.play import get_game
from hall.staff.models import Staff
from hall.staff.roles import MANAGER
from hall.staff.services.approvals import require_role
from sessions.services.incidents import log_incident
from verification.claims.selectors.game_in_play import GameInPlay


@command("game.paper_changed", urgent=True)
def change_paper(
    *,
    actor: Staff,
    approver: Staff | None,
    game_id: int,
    product: str | None,
    perm: str | None,
    colour: str | None,
    reason: str,
) -> GameInPlay:
    """Have this session's game verified on the paper that really went out."""
    in_play = GameInPlay(get_game(game_id))
    game, new = in_play.game, perm_named(perm) if perm else None
    if game.status not in Game.UNFINISHED:
        raise Refusal("not_in_play", f"{game.name} is over, so its paper cannot be changed.")
    if any(claim.squares for claim in in_play.standing):
        raise Refusal("claim_open", "A bingo is being checked. Close or withdraw it first.")
    require_role(actor=actor, approver=approver, roles=[MANAGER], of="Changing a game's paper")
    papers = game.papers.all()
    changed = [find(papers, "such paper in this game", product=product)] if product else papers
    papers.filter(id__in=[paper.id for paper in changed]).update(perm=new)
    if new:
        game.dual = not game.papers.filter(perm__dual=False).exists()
    game.colour = colour or game.colour
    game.save()
    names = ", ".join(paper.product_name for paper in changed)
    kind = f"{new.name} paper" if new else "paper with no perm"
    text = f"{game.name} ({names}) is now played on {game.colour} {kind}: {reason}"
    log_incident(actor=actor, session_id=game.session_id, kind="paper_changed", text=text)
    note(game=game_id, product=product, perm=perm, colour=game.colour)
    return in_play
