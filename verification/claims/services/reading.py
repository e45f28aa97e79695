"""These helpers find the squares of each face on a claim: in a perm, on a device, or as keyed."""

from collections.abc import Sequence

from core.errors import BadInput, Refusal
from games.models import GamePaper, Part
from games.rules.faces import Squares, face_fault
from games.rules.patterns import CENTRE
from games.selectors.paper import face_squares
from sales.accounts.selectors.dealt import dealt_face
from verification.claims.models import Claim
from verification.claims.selectors.game_in_play import GameInPlay
from verification.claims.services import levels
from verification.claims.shapes import Card, FaceToFind

Numbers = Sequence[Sequence[int] | int]


def _paper_of(in_play: GameInPlay, product: str | None) -> GamePaper:
    papers = list(in_play.game.papers.select_related("perm"))
    chosen = [paper for paper in papers if product in (None, paper.product)]
    if len({(paper.perm_id, in_play.offers[paper.product].level) for paper in chosen}) != 1:
        choices = [{"product": each.product, "name": each.product_name} for each in papers]
        raise Refusal("which_paper", "Say which paper this face is on.", papers=choices)
    return chosen[0]


def _paper_with_no_perm(in_play: GameInPlay, named: FaceToFind) -> str:
    """Return the product with no perm that this face may be on, or "" if there is none."""
    if named.braille or named.electronic or in_play.game.played_on == "devices":
        return ""
    products = in_play.game.papers.filter(perm=None).values_list("product", flat=True)
    return next((each for each in products if named.product in (None, each)), "")


def _look_up(in_play: GameInPlay, face: Claim, named: FaceToFind) -> Squares:
    """Return a face's squares, and note on it the perm or the device that it was found in."""
    game, number = in_play.game, named.face_number
    if named.braille:
        return tuple(map(tuple, levels.braille_loan(in_play, number).card.squares))
    # Paper with no perm may bear any number, even one that a device was dealt.
    if not _paper_with_no_perm(in_play, named):
        face.dealt = dealt_face(game, number, surely=named.electronic)
    if face.dealt:
        return face.dealt.squares
    if named.electronic or game.played_on == "devices":
        raise Refusal("no_such_face", f"No device has face {number} in this game.")
    paper = _paper_of(in_play, named.product)
    perm = face.perm = paper.perm
    if perm is None:
        message = f"{paper.product_name} has no perm. Use a manual call-back, and key its numbers."
        raise Refusal("call_back_needed", message)
    squares = face_squares(perm.id, number)
    if squares is None:
        raise Refusal(
            "no_such_face",
            f"There is no face {number} on this paper, whose faces run from "
            f"{perm.first_number} to {perm.last_number}. If it is right, use a manual call-back.",
        )
    return squares


def _keyed(in_play: GameInPlay, face: Claim, named: FaceToFind, numbers: Numbers) -> Squares:
    """Return the squares as they were keyed, unless they are a device's, which are known."""
    squares = tuple(
        () if square == CENTRE else (held,) if isinstance(held, int) else tuple(held)
        for square, held in enumerate(numbers)
    )
    face.no_perm = _paper_with_no_perm(in_play, named)
    fault = face_fault(squares)
    if face.no_perm and not fault and len(squares[0]) > 1 and not in_play.game.dual:
        fault = f"has two numbers a square, but {in_play.game.name} is not Dual Dab"
    if fault:
        raise BadInput.at("card.call_back.numbers", f"That face {fault}. Read it again.")
    if not (face.no_perm or named.braille):
        face.dealt = dealt_face(in_play.game, named.face_number, surely=True)
    return face.dealt.squares if face.dealt else squares


def _read_face(
    in_play: GameInPlay, face: Claim, named: FaceToFind, numbers: Numbers | None
) -> None:
    face.perm, face.dealt, face.no_perm, face.braille = None, None, "", named.braille
    squares = _keyed(in_play, face, named, numbers) if numbers else _look_up(in_play, face, named)
    face.face_number, face.squares = named.face_number, [list(held) for held in squares]
    face.second_copy = named.second_copy and not face.dealt


def _require_one_players_faces(faces: Sequence[Claim]) -> None:
    if len({face.dealt.account_id for face in faces if face.dealt}) > 1:
        raise Refusal("other_player", "Those faces are on different players' devices.")
    for place, face in enumerate(faces):
        if not face.second_copy and any(face.is_face(each) for each in faces[:place]):
            raise Refusal("card_repeated", f"Face {face.face_number} is named twice.")


def read_faces(in_play: GameInPlay, claim: Claim, card: Card) -> None:
    """Put the card's face on the claim, with any others that the part needs."""
    part = claim.part
    if len(card.more_faces) >= part.faces:
        needed = f"{part.faces} faces" if part.faces > 1 else "one face"
        raise Refusal("too_many_faces", f"A bingo on {part.pattern} is {needed}. Enter no more.")
    if not card.call_back and any(each.numbers for each in card.more_faces):
        raise BadInput.at("card.call_back", "Keyed numbers need a call-back's witnesses.")
    claim.more_faces = []
    claim.call_back = card.call_back and card.call_back.model_dump(exclude={"numbers"})
    _read_face(in_play, claim, card, card.call_back.numbers if card.call_back else None)
    others = [Claim(part=part, call_back=claim.call_back) for _ in card.more_faces]
    for face, named in zip(others, card.others, strict=True):
        _read_face(in_play, face, named, named.numbers)
    _require_one_players_faces([claim, *others])
    claim.keep_faces(others)


def trial_claim(in_play: GameInPlay, part: Part, card: Card) -> Claim:
    """Return an unsaved claim on this card, for a face that is judged outside the usual play."""
    claim = Claim(part=part)
    read_faces(in_play, claim, card)
    return claim
