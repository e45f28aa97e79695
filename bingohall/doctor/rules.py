"""These rules judge a disk's free space and SQLite's version."""

from bingohall.doctor.findings import Finding

MB = 1024 * 1024
FULL_BYTES = 100 * MB
LOW_BYTES = 1024 * MB

OLDEST_SQLITE = (3, 31, 0)
# SQLite's "WAL-reset bug" was mended in 3.51.3, and in patches to two older series.
MENDED_SQLITE = (3, 51, 3)
MENDED_PATCHES = {(3, 44): 6, (3, 50): 7}


def room(subject: str, folder: object, free_bytes: int) -> Finding:
    free = (
        f"{free_bytes // MB} MB" if free_bytes < LOW_BYTES else f"{free_bytes / LOW_BYTES:,.1f} GB"
    )
    detail = f"{folder} has {free} free."
    if free_bytes >= LOW_BYTES:
        return Finding(subject, "good", detail)
    mend = "Delete other files from that disk, or keep fewer backups under Hall › Backups."
    return Finding(subject, "bad" if free_bytes < FULL_BYTES else "warn", detail, mend)


def sqlite_version(version: tuple[int, int, int]) -> Finding:
    name = ".".join(map(str, version))
    mend = "Update the system, or install Bingo Hall with a Python that has SQLite 3.51.3 or newer."
    if version < OLDEST_SQLITE:
        return Finding("SQLite", "bad", f"Version {name} is too old to run the hall.", mend)
    if version >= MENDED_SQLITE or version[2] >= MENDED_PATCHES.get(version[:2], float("inf")):
        return Finding("SQLite", "good", f"Version {name}.")
    detail = (
        f"Version {name} has a rare fault (the WAL-reset bug) that can damage a database when two "
        "programs write at the same instant, unless the system's makers have patched it."
    )
    return Finding("SQLite", "warn", detail, f"{mend} Until then, keep a second disk plugged in.")
