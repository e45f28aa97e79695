"""An invitation survives an e-mail, and an address is read as people type one."""

from textwrap import wrap

import pytest

from links.joining.rules import PREFIX, InvitationCode, full_address, read_code

CODE = InvitationCode("hall.example.org:8470", "5a" * 32, "c3" * 16)
WRITTEN = CODE.written()


@pytest.mark.parametrize(
    "pasted",
    [
        WRITTEN,
        WRITTEN.lower().replace(" ", "\u00a0\u200b"),
        WRITTEN.removeprefix(PREFIX).replace("O", "0").replace("I", "1").replace("B", "8"),
        "Here is the bingo link.\r\n> " + "=\r\n> ".join(wrap(WRITTEN, 30)) + "\r\nCall 555-0199.",
        f"{WRITTEN}\n> {WRITTEN}",
    ],
)
def test_a_code_is_found_in_whatever_came_with_it(pasted):
    assert read_code(pasted) == CODE


def test_any_one_slip_is_called_a_slip():
    letters = WRITTEN.removeprefix(PREFIX).replace(" ", "")
    # The last letter holds some bits that are not part of the code.
    for place, letter in enumerate(letters[:-1]):
        for slip in ("", "Q" if letter != "Q" else "R"):
            with pytest.raises(ValueError, match="mistyped"):
                read_code(PREFIX + letters[:place] + slip + letters[place + 1 :])


def test_no_code_or_two_are_refused_in_words():
    with pytest.raises(ValueError, match="not an invitation"):
        read_code("See you on Monday.")
    with pytest.raises(ValueError, match="more than one"):
        read_code(WRITTEN + InvitationCode(CODE.address, CODE.pin, "00" * 16).written())


def test_addresses():
    assert full_address(" https://Hall.Example.org./ ", 8470) == "hall.example.org:8470"
    assert full_address("203.0.113.5:443", 8470) == "203.0.113.5:443"
    assert full_address("[2001:db8::1]", 8471) == "[2001:db8::1]:8471"
    for bad in ("", "my hall", "a.org/x", "a.org:0", "a.org:99999", "me@a.org", "a..org", "[::"):
        with pytest.raises(ValueError, match="Give a name"):
            full_address(bad, 8470)
