"""This package reads perm files and draws bingo paper. Nothing in it touches the database."""
