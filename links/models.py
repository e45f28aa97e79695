"""Django finds this app's models here. Other code imports them from each subject's own module."""

import links.books.models
import links.joining.models
import links.play.models
import links.wire.models  # noqa: F401
