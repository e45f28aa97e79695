"""This package runs background jobs. Each app declares its own in a `jobs` module.

    @nightly("Advance the counts")
    def advance_counts() -> str | None: ...

    @queued("Save a session's reports")
    def save_reports(*, session_id: int) -> str | None: ...

    queue("save_reports", session_id=7)  # Inside a command, it commits with the command.

A job is known by its function's name, and may return a sentence for the back office. It must be
harmless twice. After downtime a nightly job runs once, so it works out for itself what it owes.
"""
