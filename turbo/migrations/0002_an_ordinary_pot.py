"""Give the pot that Turbo's games have built a row and moves, like any other. No money moves."""

from typing import Any

from django.db import migrations

CODE = "turbo_challenge"
SETTINGS = {"code": CODE, "name": "Turbo pot", "growth": "side_game", "won_by": "side_game"}
FIGURES = {"seed_cents": 0, "count": 50}


def make_pot(apps: Any, editor: Any) -> None:
    database = editor.connection.alias
    pots = apps.get_model("progressives", "Pot").objects.using(database)
    move = apps.get_model("progressives", "PotMove")
    played = apps.get_model("turbo", "TurboGame").objects.using(database).select_related("session")
    games = list(played.exclude(pot_added_cents=0, pot_paid_cents=0).order_by("ended_at", "id"))
    if not games:
        return
    left_cents = games[-1].pot_left_cents
    pot = pots.create(code=CODE, settings=SETTINGS, balance_cents=left_cents, **FIGURES)

    def line(game: Any, kind: str, **facts: Any) -> Any:
        day = game.session.business_date
        return move(pot=pot, kind=kind, at=game.ended_at, business_date=day, **FIGURES, **facts)

    lines = [line(games[0], "opening", balance_cents=0)]
    for game in games:
        own = {"session": game.session, "game_ref": f"turbo_game:{game.id}"}
        added, paid, left = game.pot_added_cents, game.pot_paid_cents, game.pot_left_cents
        if added:
            lines.append(
                line(game, "completed", added_cents=added, balance_cents=left + paid, **own)
            )
        if paid:
            won = f"Won in game {game.number}."
            lines.append(line(game, "won", paid_cents=paid, balance_cents=left, reason=won, **own))
    move.objects.using(database).bulk_create(lines, batch_size=500)
    # PostgreSQL would refuse a later migration of these tables while their checks were pending.
    editor.connection.check_constraints(table_names=["progressives_potmove"])


class Migration(migrations.Migration):
    dependencies = [("turbo", "0001_initial"), ("progressives", "0003_side_game_moves")]

    operations = [migrations.RunPython(make_pot, elidable=True)]
