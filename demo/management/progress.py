from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.core.management import CommandError
from rich.console import Console
from rich.progress import Progress, TimeElapsedColumn


@contextmanager
def progress_bar(words: str, total: float = 1) -> Iterator[Callable[[float], None]]:
    """Gives a function that moves the bar on."""
    columns = (*Progress.get_default_columns()[:-1], TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), refresh_per_second=4) as bar:
        task = bar.add_task(words, total=total)
        try:
            yield lambda amount: bar.advance(task, amount)
        except KeyboardInterrupt:
            raise CommandError("Stopped. What was played is kept.", returncode=130) from None
        bar.update(task, completed=total)
