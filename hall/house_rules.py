"""These are the choices that a hall makes for itself. A session keeps those it opened with."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from hall.provinces.jurisdictions import Jurisdiction


def setting(default: Any, group: str, title: str, description: str, **limits: Any) -> Any:
    """Declare a house rule. The set-up page and the API's schema are both made from its words."""
    return Field(
        default, title=title, description=description, json_schema_extra={"group": group}, **limits
    )


class HouseRules(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    software_draw: bool = setting(
        False,
        "Calling",
        "Draw balls by software",
        "The computer draws each ball from its secure random source, in place of a blower.",
    )
    show_before_call: bool = setting(
        False,
        "Calling",
        "Show each ball before it is called",
        "A ball first appears on the monitors, and counts only when the caller calls it.",
    )
    pace_seconds: int = setting(
        12, "Calling", "Seconds between balls", "The pace that the caller aims for.", ge=2, le=60
    )
    still_days: int = setting(
        30,
        "Calling",
        "Days to keep the ball camera's stills",
        "Where there is a camera, a picture is kept with each call. 0 means that none is kept.",
        ge=0,
        le=3_660,
    )
    ball_between_parts: bool = setting(
        False,
        "Calling",
        "Require a ball between parts",
        "After a part closes, the next cannot be claimed until another ball is called.",
    )
    parts_in_any_order: bool = setting(
        False,
        "Calling",
        "Let parts be won in any order",
        "Any part of the game that has not closed can be claimed, not only the next.",
    )
    wilds: bool = setting(
        True, "Calling", "Play wild numbers", "When off, a program's wild marks are ignored."
    )
    wilds_are_calls: bool = setting(
        True,
        "Calling",
        "Count wild numbers as calls",
        "When off, they are covered but are no calls, so a game with a count can have them.",
    )
    ball_after_precall: bool = setting(
        False,
        "Pre-calls and consolations",
        "Require a ball after a pre-call",
        "When a pre-called game resumes, nobody can win until one more ball is called.",
    )
    bingo_in_precall: Literal[
        "wait_until_it_resumes", "stop_and_give_time_to_mark", "stop_and_refund_unmarked_cards"
    ] = setting(
        "wait_until_it_resumes",
        "Pre-calls and consolations",
        "A bingo during a pre-call",
        "If it stops the game, those who had not marked their cards get time, or a refund.",
    )
    marking_minutes: int = setting(
        5,
        "Pre-calls and consolations",
        "Minutes to mark cards",
        "After such a bingo is paid, play for the next prize waits this long.",
        ge=1,
        le=15,
    )
    ball_before_consolation: bool = setting(
        False,
        "Pre-calls and consolations",
        "Require a ball before a consolation",
        "After a jackpot closes, a late bingo cannot take the consolation without another ball.",
    )
    high_consolation: Literal[
        "pay_each_as_it_stands", "raise_the_jackpot", "lower_the_consolation"
    ] = setting(
        "pay_each_as_it_stands",
        "Pre-calls and consolations",
        "A consolation higher than its jackpot",
        "Settled as the game starts. The hall pays for raising a jackpot.",
    )
    attendance_reading: bool = setting(
        False,
        "Attendance",
        "Read the attendance at a set time",
        "It is announced, and fixes attendance prizes. When off, each game counts as it starts.",
    )
    attendance_reading_minutes: int = setting(
        0,
        "Attendance",
        "Minutes from the start to the reading",
        "Enter -10 for ten minutes before the session starts.",
        ge=-120,
        le=240,
    )
    partial_player_bp: int = setting(
        50_00,
        "Attendance",
        "A drop-in or partial-event player counts as",
        "At 50%, two of them add one to the attendance that prizes are paid for.",
        ge=0,
        le=100_00,
    )
    partial_books_win_lucky_pots: bool = setting(
        True,
        "Attendance",
        "Partial-event books play for lucky-number pots",
        "When off, a ticket such as the Loonie's needs a book for the whole session.",
    )
    divide_by: Literal["player", "face"] = setting(
        "player",
        "Prizes",
        "Divide a prize by",
        "By player, someone with two winning faces gets one share. By face, they get two.",
    )
    share_step_cents: int = setting(
        5,
        "Prizes",
        "Round each share up to",
        "The hall pays the difference: at 5¢, $100 among three is $33.35 each.",
        ge=1,
        le=10_00,
    )
    minimum_share_cents: int = setting(
        0,
        "Prizes",
        "Smallest share",
        "No winner of a prize gets less than this, however many share it.",
        ge=0,
        le=1_000_00,
    )
    bonus_needs_sole_winner: bool = setting(
        False,
        "Prizes",
        "Bonus balls are for a sole winner",
        "When off, every winner whose face completed on a bonus ball gets the bonus.",
    )
    hold_from_cents: int = setting(
        1_000_00,
        "Prizes",
        "Hold prizes from",
        "Winnings of this much or more wait for the province's check before they are paid.",
        ge=1,
        le=1_000_00,
    )
    hold_shared_prizes: bool = setting(
        True,
        "Prizes",
        "Hold every share of a large prize",
        "When off, only a winner whose own total reaches the amount above is held.",
    )
    winner_details_days: int = setting(
        730,
        "Prizes",
        "Days to keep personal details",
        "A winner's, from when the prize is settled. An empty player account's, from its last use.",
        ge=1,
        le=3_660,
    )
    closed_days_count: bool = setting(
        True,
        "Pots",
        "Closed days raise a daily count",
        "When off, a capped pot's count rises only on days that have a session.",
    )
    minimum_age: int = setting(
        18,
        "Selling",
        "Youngest age admitted",
        "The till shows the latest birth date that is this old today.",
        ge=18,
        le=25,
    )
    ask_id_under_age: int = setting(
        25,
        "Selling",
        "Ask for ID from anyone who looks under",
        "The till and the door list remind staff of this age.",
        ge=18,
        le=99,
    )
    minimum_purchase_cents: int = setting(
        0,
        "Selling",
        "Minimum purchase",
        "The least that a player's first purchase of a session may come to. $0 means none.",
        ge=0,
        le=1_000_00,
    )
    minimum_counts: Literal["everything", "regular_books"] = setting(
        "everything",
        "Selling",
        "What counts towards the minimum",
        "Drop-in and partial-event players need no minimum.",
    )
    us_rate_cents: int = setting(
        0,
        "U.S. cash",
        "The hall gives, for US$100",
        "In Canadian dollars. It is posted with the prices. $0 means that U.S. cash is not taken.",
        ge=0,
        le=300_00,
    )
    us_bank_rate_cents: int = setting(
        0,
        "U.S. cash",
        "The bank gives, for US$100",
        "Its rate for buying U.S. cash. In Alberta the hall's must be within 1% of this.",
        ge=0,
        le=300_00,
    )
    refund_days: int = setting(
        2,
        "Selling",
        "Days to collect a refund",
        "Counted in calendar days after the session's business date, to the end of the last.",
        ge=0,
        le=365,
    )
    minimum_deposit_cents: int = setting(
        5_00,
        "Devices",
        "Smallest deposit",
        "The least that a player can add to their account at one time.",
        ge=0,
        le=1_000_00,
    )
    most_faces: int = setting(
        36,
        "Devices",
        "Most faces in a game",
        "How many electronic faces one player may hold in one game.",
        ge=1,
        le=200,
    )
    limit_wait_hours: int = setting(
        24,
        "Devices",
        "Hours before a spending limit rises",
        "A player's lower limit holds at once. A higher one, or none, waits this long.",
        ge=1,
        le=720,
    )
    device_address: str = setting(
        "",
        "Devices",
        "This server's address, for devices",
        "Printed with each pairing code, such as 192.168.1.20. Leave it blank unless that fails.",
        max_length=100,
        pattern=r"^((https?://)?[A-Za-z0-9.-]+(:[0-9]{1,5})?/?)?$",
    )
    turbo_price_cents: int = setting(
        1_00,
        "Turbo Challenge",
        "Price of a card",
        "For one game, from the player's balance.",
        ge=5,
        le=100_00,
    )
    turbo_prize_bp: int = setting(
        60_00,
        "Turbo Challenge",
        "Prize",
        "The share of each game's sales that its winners divide.",
        ge=10_00,
        le=100_00,
    )
    turbo_pot_bp: int = setting(
        0,
        "Turbo Challenge",
        "Into the pot",
        "A further share of each game's sales. 0% means that no pot is built.",
        ge=0,
        le=50_00,
    )
    turbo_pot_count: int = setting(
        10,
        "Turbo Challenge",
        "Calls to win the pot in",
        "A winning line that is complete by this call also takes the pot.",
        ge=4,
        le=75,
    )
    turbo_fewest_players: int = setting(
        2,
        "Turbo Challenge",
        "Fewest players",
        "A game does not start with fewer. A lone player would win back less than they paid.",
        ge=1,
        le=100,
    )
    turbo_pace_seconds: int = setting(
        4,
        "Turbo Challenge",
        "Seconds between Turbo balls",
        "The time that players have to slide their shutters.",
        ge=1,
        le=30,
    )
    turbo_window_seconds: int = setting(
        5,
        "Turbo Challenge",
        "Seconds for other winners",
        "After the first good claim, any other in this time shares the prize.",
        ge=2,
        le=30,
    )
    turbo_break_seconds: int = setting(
        20,
        "Turbo Challenge",
        "Seconds between games",
        "The time to buy cards for the next game.",
        ge=5,
        le=300,
    )


def house_rules_in(jurisdiction: Jurisdiction, chosen: Mapping[str, object]) -> HouseRules:
    return HouseRules.model_validate({**jurisdiction.defaults, **chosen, **jurisdiction.fixed})
