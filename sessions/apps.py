"""This module registers the app with Django."""

from django.apps import AppConfig


class SessionsConfig(AppConfig):
    name = "sessions"
    label = "bingo_sessions"  # Django's own sign-in sessions have the plain label.
