"""This app holds the hall itself: its province, house rules, staff, backups and clock."""
