"""This rule says which games a drop-in or partial-event player may win."""

from collections.abc import Collection


def plays_this_game(
    *, held: set[str], game: Collection[str], partial: set[str], regular_books: set[str]
) -> bool:
    """Tell whether a player who holds these products may win the game.

    Every argument holds product codes. Specials sold on the floor have no receipt, so a regular
    book is enough to win one.
    """
    if not held & partial or held & (regular_books - partial) or held.intersection(game):
        return True
    return bool(held & regular_books) and not regular_books.intersection(game)
