"""Each mechanism of a pot, as the set-up page explains it: value, name and meaning."""

CHOICES = {
    "won_by": (
        ("within_count", "Within a count", "A bingo claimed on or before a set call."),
        ("on_count", "Exactly on a count", "A bingo on one designated call, and on no other."),
        ("lucky_number", "On a lucky number", "A bingo on a number drawn for the session."),
    ),
    "count_moves": (
        ("never", "It stays", "The same count in every session."),
        ("each_session", "Up each session", "After each session in which nobody wins the pot."),
        ("each_day_after_cap", "Up each day at the cap", "Once the pot has stopped growing."),
    ),
    "lucky_call": (
        ("after_indicator", "The call after the indicator", "So it differs from game to game."),
        ("indicator", "The indicator itself", "The same number all session."),
    ),
    "growth": (
        ("share", "With sales", "A percentage of what one product takes."),
        ("step", "By a step", "The same amount after each session that it is not won."),
        ("none", "It is fixed", "The same prize every time."),
    ),
    "at_cap": (
        ("stop", "It stops", "Nothing more is added."),
        ("seed", "The rest is a seed", "It is put by, and starts the next pot."),
        ("must_go", "It must go", "That session plays until it is won."),
    ),
    "must_go_pays": (
        ("whole", "The whole pot", "Even what is over the cap."),
        ("cap", "Only the cap", "What is over it starts the next pot."),
    ),
    "must_go_without_ticket": (
        ("play_on", "Play on", "Ticket holders play on for the pot alone."),
        ("carry_over", "Carry it over", "It must go in the next session instead."),
    ),
    "after_win": (
        ("pay_both", "Is paid as well", "The jackpot's winners get both."),
        ("pot_only", "Is not paid", "It is only a consolation."),
        ("carry_on", "Is played for next", "Play goes on, without the winning faces."),
        ("seed_next", "Starts the next pot", "The next build does not begin from nothing."),
    ),
}
