"""This module stores many devices' presses of Daub at once."""

from collections import defaultdict

from django.db import connection
from django.db.models import Exists, JSONField, OuterRef, QuerySet

from core.prepared import prepared
from core.unaudited import light_write
from games.models import Game
from sales.accounts.models import Acknowledgement, DealtFace, Device

# The calls that were last acknowledged, by device and game.
Presses = dict[tuple[int, int], tuple[int, ...]]

# A claim, or a press sent over HTTP, may have overtaken these presses. So one that is already the
# true record is left alone. Without "WHERE true", SQLite would read the ON as part of a join.
_STORE = """
    INSERT INTO {table} (game_id, calls, account_id)
    SELECT %s, %s, holders.* FROM ({holders}) AS holders WHERE true
    ON CONFLICT (account_id, game_id) DO UPDATE SET calls = excluded.calls WHERE {table}.calls <> %s
"""


@prepared
def _game(game_id: int) -> QuerySet[Game]:
    return Game.objects.filter(id=game_id).only(*Game.CALLING_FIELDS)


def store_presses(presses: Presses) -> None:
    """Store the presses of devices that are still paired, for games in which they have faces."""
    alike = defaultdict(list)
    for (device_id, game_id), calls in presses.items():
        alike[game_id, calls].append(device_id)
    for (game_id, calls), device_ids in alike.items():
        _store(game_id, calls, device_ids)


def _store(game_id: int, calls: tuple[int, ...], device_ids: list[int]) -> None:
    faces = DealtFace.objects.filter(account=OuterRef("account"), game=game_id)
    holders = Device.objects.in_use().filter(Exists(faces), id__in=device_ids)
    holders_sql, parameters = holders.order_by().values("account").query.sql_with_params()
    sql = _STORE.format(table=Acknowledgement._meta.db_table, holders=holders_sql)
    with light_write(), connection.cursor() as cursor:
        if games := _game(game_id):
            pressed, true = (
                JSONField().get_db_prep_save(list(each), connection)
                for each in (calls, games[0].record.calls)
            )
            cursor.execute(sql, [game_id, pressed, *parameters, true])
