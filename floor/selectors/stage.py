from floor.models import Stage


def the_stage() -> Stage:
    return Stage.objects.select_related("game__session").first() or Stage()
