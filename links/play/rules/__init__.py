"""These rules decide a linked game from its messages alone."""
