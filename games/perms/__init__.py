"""Perm files in and bingo paper out. Nothing here touches the database."""
