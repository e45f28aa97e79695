"""These selectors check the face numbers that are keyed from paper as it is handed back."""

from collections.abc import Iterator, Mapping, Sequence

from core.errors import BadInput
from games.models import Face, Game
from sales.till.models.sales import TradedFace
from sessions.models import BingoSession


def keyed_faces(
    session: BingoSession, paper: Mapping[str, int], keyed: Mapping[str, Sequence[int]], name: str
) -> Iterator[tuple[Game, str, int]]:
    """Yield each face's game, product and number, and refuse any that is not on this paper.

    `paper` holds quantities by product, `keyed` holds numbers by game, and `name` is its field.
    """
    if not keyed:
        return
    per_page = dict(session.offers.values_list("code", "faces_per_page"))
    games = {game.code: game for game in Game.objects.filter(session=session)}
    for code, numbers in keyed.items():
        game, field = games.get(code), f"{name}.{code}"
        products = [product for product in paper if game and product in game.products]
        if game is None or not products:
            raise BadInput.at(field, f"None of this paper is for the game “{code}”.")
        most = sum(paper[product] * per_page[product] for product in products)
        if len(set(numbers)) > most:
            raise BadInput.at(field, f"This paper has only {most} faces for {game.name}.")
        papers = list(game.papers.filter(product__in=products))
        found = {
            (each.product, number)
            for each in papers
            for number in Face.objects.filter(perm=each.perm_id, number__in=numbers).values_list(
                "number", flat=True
            )
        }
        # Paper with no perm may bear any number.
        found |= {(each.product, n) for each in papers if each.perm_id is None for n in numbers}
        if unknown := set(numbers) - {number for _, number in found}:
            number = unknown.pop()
            raise BadInput.at(field, f"There is no face {number} on the paper for {game.name}.")
        for product, number in sorted(found):
            yield game, product, number


def face_was_traded(game: Game, perm_id: int | None, number: int | None) -> bool:
    if number is None:
        return False
    products = game.papers.filter(perm=perm_id).values("product")
    faces = TradedFace.objects.filter(game=game, number=number, product__in=products)
    return faces.filter(sale__voided_at=None).exists()
