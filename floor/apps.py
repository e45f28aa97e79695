"""This module tells the command runner to announce each commit to the live feed."""

from django.apps import AppConfig


class FloorConfig(AppConfig):
    name = "floor"

    def ready(self) -> None:
        from core.commands import register_publisher
        from floor.live.process import announce

        register_publisher(announce)
