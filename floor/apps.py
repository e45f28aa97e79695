from django.apps import AppConfig


class FloorConfig(AppConfig):
    name = "floor"

    def ready(self) -> None:
        from floor.live import announce
        from hall.runner import register_publisher

        register_publisher(announce)
