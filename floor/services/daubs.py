"""Storing many devices' presses of Daub at once."""

from collections import defaultdict

from games.selectors.play import get_game
from hall.unaudited import light_write
from sales.models import Acknowledgement
from sales.selectors.dealt import holders_among
from sales.selectors.devices import devices_in_use

# The calls that were last acknowledged, by device and game.
Presses = dict[tuple[int, int], tuple[int, ...]]


def store_presses(presses: Presses) -> None:
    """Store those of devices that are still paired, for games in which they have faces."""
    devices = devices_in_use().filter(id__in={device_id for device_id, _ in presses})
    account_of = dict(devices.values_list("id", "account"))
    games: dict[int, dict[int, tuple[int, ...]]] = defaultdict(dict)
    for (device_id, game_id), calls in presses.items():
        if device_id in account_of:
            games[game_id][account_of[device_id]] = calls
    for game_id, by_account in games.items():
        _store(game_id, by_account)


def _store(game_id: int, by_account: dict[int, tuple[int, ...]]) -> None:
    stored = Acknowledgement.objects.filter(game=game_id)
    again = by_account.keys() & set(stored.values_list("account", flat=True))
    first = [
        Acknowledgement(account_id=account_id, game_id=game_id, calls=by_account[account_id])
        for account_id in holders_among(by_account.keys() - again, game_id)
    ]
    alike = defaultdict(list)
    for account_id in again:
        alike[by_account[account_id]].append(account_id)
    if not first and not alike:
        return
    with light_write():
        # A claim, or a press sent over HTTP, may have overtaken these. It must not be undone.
        Acknowledgement.objects.bulk_create(first, ignore_conflicts=True)
        behind = stored.exclude(calls=list(get_game(game_id).record.calls))
        for calls, account_ids in alike.items():
            behind.filter(account__in=account_ids).update(calls=list(calls))
