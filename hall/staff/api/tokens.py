"""These routes manage the tokens with which other programs use the API."""

from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import MANAGER, OVERSEERS
from hall.staff.selectors import tokens
from hall.staff.services import tokens as services
from hall.staff.shapes import ApiToken, IssuedToken, NewToken


@api.get("tokens/", *OVERSEERS)
def list_tokens(request: ApiRequest) -> list[ApiToken]:
    """The tokens issued to other programs, without their secrets."""
    return [ApiToken.model_validate(token) for token in tokens()]


@api.post("tokens/", MANAGER, status=201, once=False)
def issue_token(request: ApiRequest, body: NewToken) -> IssuedToken:
    """Issue a token. Its secret is in this answer and can never be shown again."""
    token, secret = services.issue_token(actor=request.actor, name=body.name, roles=body.roles)
    return IssuedToken(token=ApiToken.model_validate(token), secret=secret)


@api.delete("tokens/<int:token_id>/", MANAGER)
def revoke_token(request: ApiRequest, token_id: int) -> ApiToken:
    """Revoke a token, at once and for good."""
    return ApiToken.model_validate(services.revoke_token(actor=request.actor, token_id=token_id))


@api.post("tokens/<int:token_id>/take-over/", MANAGER)
def take_over_token(request: ApiRequest, token_id: int) -> ApiToken:
    """Become a token's keeper, so that it goes on working when its last keeper leaves."""
    token = services.take_over_token(actor=request.actor, token_id=token_id)
    return ApiToken.model_validate(token)
