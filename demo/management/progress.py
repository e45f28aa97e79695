"""This module draws the progress bar for commands that take a while."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.core.management import CommandError
from rich.console import Console
from rich.progress import Progress, TimeElapsedColumn


@contextmanager
def progress_bar(words: str, total: float = 1) -> Iterator[Callable[[float], None]]:
    """Show a progress bar, and yield a function that moves it on."""
    columns = (*Progress.get_default_columns()[:-1], TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), refresh_per_second=4) as bar:
        task = bar.add_task(words, total=total)
        try:
            yield lambda amount: bar.advance(task, amount)
        except KeyboardInterrupt:
            raise CommandError("Stopped. What was played is kept.", returncode=130) from None
        bar.update(task, completed=total)
