from datetime import date


def latest_birth_date(today: date, age: int) -> date:
    """Whoever was born on or before this date is that old today."""
    try:
        return today.replace(year=today.year - age)
    except ValueError:  # February 29, in a year that had none.
        return date(today.year - age, 2, 28)
