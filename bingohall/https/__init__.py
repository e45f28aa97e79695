"""This package serves HTTPS, keeps secrets off plain HTTP, and helps a station trust the hall."""
