"""These selectors show what a perm file or a drawing would give, before anything is saved."""

from collections.abc import Sequence

from games.models.paper import Pattern, Perm
from games.perms.reader import PermFile, checksum
from games.rules import odds
from games.rules.faces import unpack
from games.rules.patterns import CENTRE_BIT, Drawing, numbers_in, ways
from games.rules.room_odds import even_chance_call
from games.shapes.paper import DrawingPreview, Odds, PermFace, PermPreview

FACES_IN_A_HALL = 1000


def perm_preview(read: PermFile) -> PermPreview:
    numbers, digest = sorted(read.faces), checksum(read.faces.items())
    twins = Perm.objects.filter(checksum=digest)[:1]
    return PermPreview(
        dual=read.dual,
        face_count=len(numbers),
        first_number=numbers[0],
        last_number=numbers[-1],
        checksum=digest,
        layout=read.layout,
        faces=[
            PermFace(number=number, squares=unpack(read.faces[number]))
            for number in sorted({numbers[0], numbers[-1]})
        ],
        other_lines=read.other_lines[:20],
        warnings=read.warnings() + [f"The hall already has these faces: {p.name}." for p in twins],
    )


def odds_of(masks: Sequence[int], calls: int, *, dual: bool = False) -> Odds:
    chance = odds.chance_within(masks, calls, dual=dual)
    return Odds(
        calls=calls,
        chance=odds.as_decimal(chance),
        fraction=f"{chance.numerator}/{chance.denominator}",
        in_words=odds.one_in(chance),
    )


def drawing_preview(drawing: Drawing) -> DrawingPreview:
    masks = ways(drawing)
    fewest, needed = min(map(numbers_in, masks)), _needed(masks)
    calls = [each for each in range(10, odds.BALLS, 10) if each >= fewest]
    same = (each.name for each in Pattern.objects.all() if _needed(each.ways) == needed)
    return DrawingPreview(
        ways=list(masks),
        fewest_numbers=fewest,
        usual_calls=even_chance_call(tuple(masks), FACES_IN_A_HALL),
        odds=[odds_of(masks, each) for each in calls],
        dual_odds=[odds_of(masks, each, dual=True) for each in calls],
        same_as=next(same, None),
    )


def _needed(masks: Sequence[int]) -> set[int]:
    return {mask & ~CENTRE_BIT for mask in masks}
