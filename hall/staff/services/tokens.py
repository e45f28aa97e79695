"""These commands issue and revoke the tokens with which other programs use the API."""

import secrets
from collections.abc import Iterable

from django.contrib.auth.hashers import make_password

from core import clock
from core.commands import command, note
from core.errors import Refusal, find
from hall.staff.credentials import hash_token, new_token
from hall.staff.models import Staff, Token
from hall.staff.services.staff import end_token, in_order, require_person


@command("token.issued")
def issue_token(*, actor: Staff, name: str, roles: Iterable[str]) -> tuple[Token, str]:
    """Issue a token, and return it with its secret, which is stored nowhere."""
    require_person(actor)
    secret = new_token()
    program = Staff.objects.create(
        username=f"token:{secrets.token_hex(4)}",
        name=name,
        roles=in_order(roles),
        password=make_password(None),
        is_program=True,
    )
    token = Token.objects.create(
        program=program,
        secret_hash=hash_token(secret),
        ends_with=secret[-4:],
        issued_by=actor,
        issued_at=clock.now(),
    )
    note(username=program.username, name=name, roles=program.roles)
    return token, secret


@command("token.revoked")
def revoke_token(*, actor: Staff, token_id: int) -> Token:
    token = _working_token(token_id)
    end_token(token)
    note(username=token.program.username, name=token.program.name)
    return token


@command("token.taken_over")
def take_over_token(*, actor: Staff, token_id: int) -> Token:
    """Make this manager a token's keeper, so that it ends with them and not with the last one."""
    require_person(actor)
    token = _working_token(token_id)
    note(username=token.program.username, name=token.program.name, manager=token.keeper.username)
    token.taken_over_by = actor
    token.save()
    return token


def _working_token(token_id: int) -> Token:
    token = find(Token.objects.select_related("program"), "such token", id=token_id)
    if token.revoked_at:
        raise Refusal("already_revoked", "That token is already revoked.")
    return token
