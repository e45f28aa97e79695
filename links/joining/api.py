"""These routes define a link, invite halls to it, and join or leave one."""

from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import MANAGER, OVERSEERS
from links.joining import selectors
from links.joining.selectors import link_state
from links.joining.services import admitting, belonging, hosting
from links.joining.shapes import (
    IssuedInvitation,
    LinkChange,
    LinkState,
    NewAddress,
    NewInvitation,
    NewLink,
    OfferedLink,
    PastedInvitation,
    Revocation,
)


@api.get("links/", *OVERSEERS)
def list_links(request: ApiRequest) -> list[LinkState]:
    """The links that this hall hosts or has joined."""
    return selectors.link_states()


@api.get("links/<int:link_id>/", *OVERSEERS)
def get_link(request: ApiRequest, link_id: int) -> LinkState:
    """One link, with its halls and whether they are connected."""
    return link_state(link_id)


@api.post("links/", MANAGER, status=201)
def define_link(request: ApiRequest, body: NewLink) -> LinkState:
    """Host a link. The hall opens its port for links at once."""
    link = hosting.define_link(
        actor=request.actor, name=body.name, terms=body.terms, address=body.address, port=body.port
    )
    return link_state(link.pk)


@api.put("links/<int:link_id>/", MANAGER)
def change_link(request: ApiRequest, body: LinkChange, link_id: int) -> LinkState:
    """Change a hosted link's name or terms, for games that have yet to open."""
    hosting.change_link(
        actor=request.actor, link_id=link_id, name=body.name, terms=body.terms, version=body.version
    )
    return link_state(link_id)


@api.put("links/<int:link_id>/address/", MANAGER)
def change_link_address(request: ApiRequest, body: NewAddress, link_id: int) -> LinkState:
    """Change the host's address, as this hall has it."""
    hosting.change_address(
        actor=request.actor, link_id=link_id, address=body.address, port=body.port
    )
    return link_state(link_id)


@api.post("links/<int:link_id>/close/", MANAGER)
def close_link(request: ApiRequest, link_id: int) -> LinkState:
    """Close a hosted link for good. What halls owe still stands."""
    hosting.close_link(actor=request.actor, link_id=link_id)
    return link_state(link_id)


@api.post("links/<int:link_id>/invitations/", MANAGER, status=201, once=False)
def invite_hall(request: ApiRequest, body: NewInvitation, link_id: int) -> IssuedInvitation:
    """Invite a hall. This cancels its earlier invitation, if it has one."""
    invitation, code = admitting.invite_hall(
        actor=request.actor,
        link_id=link_id,
        name=body.name or "",
        number=body.hall,
        address=body.address,
    )
    return IssuedInvitation(
        id=invitation.pk,
        name=invitation.name,
        expires_at=invitation.expires_at,
        trouble="",
        code=code,
    )


@api.delete("links/<int:link_id>/invitations/<int:invitation_id>/", MANAGER)
def cancel_invitation(request: ApiRequest, link_id: int, invitation_id: int) -> LinkState:
    """Cancel an invitation that has not been used."""
    admitting.cancel_invitation(actor=request.actor, link_id=link_id, invitation_id=invitation_id)
    return link_state(link_id)


@api.post("links/<int:link_id>/halls/<int:number>/revoke/", MANAGER)
def revoke_hall(request: ApiRequest, body: Revocation, link_id: int, number: int) -> LinkState:
    """Revoke a member's key, which cuts it off at once. What it owes still stands."""
    hosting.revoke_hall(actor=request.actor, link_id=link_id, number=number, reason=body.reason)
    return link_state(link_id)


@api.post("links/look/", MANAGER, once=False)
def look_at_invitation(request: ApiRequest, body: PastedInvitation) -> OfferedLink:
    """Ask an invitation's host for the link's name and terms, without joining."""
    return selectors.offered(belonging.look_at_invitation(pasted=body.code, address=body.address))


@api.post("links/join/", MANAGER, once=False)
def join_link(request: ApiRequest, body: PastedInvitation) -> LinkState:
    """Join a link by invitation. If the answer is lost, send it again."""
    link = belonging.join_link(actor=request.actor, pasted=body.code, address=body.address)
    return link_state(link.pk)


@api.post("links/<int:link_id>/leave/", MANAGER)
def leave_link(request: ApiRequest, link_id: int) -> LinkState:
    """Leave a link. What this hall owes or is owed still stands."""
    belonging.leave_link(actor=request.actor, link_id=link_id)
    return link_state(link_id)
