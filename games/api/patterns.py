"""These routes list, draw and change patterns, and give their odds."""

from core.web import api
from core.web.api import ApiRequest
from games.models.paper import Pattern
from games.selectors import paper
from games.selectors.previews import drawing_preview, odds_of
from games.services import patterns
from games.shapes.paper import (
    DrawingPreview,
    DrawingToTry,
    LibraryInstalled,
    Odds,
    OddsQuery,
    PatternAnswer,
    PatternToSave,
)
from hall.staff.roles import MANAGER, OVERSEERS, STAFF


@api.get("patterns/", *STAFF)
def list_patterns(request: ApiRequest) -> list[PatternAnswer]:
    """List the hall's patterns, with their ways."""
    return [PatternAnswer.model_validate(pattern) for pattern in Pattern.objects.all()]


@api.post("patterns/", MANAGER, status=201)
def add_pattern(request: ApiRequest, body: PatternToSave) -> PatternAnswer:
    """Add a pattern."""
    pattern = patterns.save_pattern(actor=request.actor, name=body.name, drawing=body.drawing)
    return PatternAnswer.model_validate(pattern)


@api.post("patterns/preview/", *OVERSEERS, once=False)
def preview_pattern(request: ApiRequest, body: DrawingToTry) -> DrawingPreview:
    """Work out a drawing's ways and odds without saving it."""
    return drawing_preview(body.drawing)


@api.post("patterns/library/", MANAGER)
def install_pattern_library(request: ApiRequest) -> LibraryInstalled:
    """Add the library's patterns that the hall lacks."""
    return LibraryInstalled(added=patterns.install_library(actor=request.actor))


@api.get("patterns/<int:pattern_id>/", *STAFF)
def get_pattern(request: ApiRequest, pattern_id: int) -> PatternAnswer:
    """One pattern."""
    return PatternAnswer.model_validate(paper.get_pattern(pattern_id))


@api.put("patterns/<int:pattern_id>/", MANAGER)
def change_pattern(request: ApiRequest, body: PatternToSave, pattern_id: int) -> PatternAnswer:
    """Redraw or rename one of the hall's own patterns.
    A session that is already open keeps the ways that it opened with.
    """
    pattern = patterns.save_pattern(actor=request.actor, pattern_id=pattern_id, **dict(body))
    return PatternAnswer.model_validate(pattern)


@api.delete("patterns/<int:pattern_id>/", MANAGER)
def remove_pattern(request: ApiRequest, pattern_id: int) -> None:
    """Remove one of the hall's own patterns that is in no program."""
    patterns.remove_pattern(actor=request.actor, pattern_id=pattern_id)


@api.get("patterns/<int:pattern_id>/odds/", *STAFF)
def get_pattern_odds(request: ApiRequest, query: OddsQuery, pattern_id: int) -> Odds:
    """The exact chance that one face has the pattern within so many calls."""
    return odds_of(paper.get_pattern(pattern_id).ways, query.calls, dual=query.dual)
