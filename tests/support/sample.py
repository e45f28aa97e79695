"""The sample hall's rows, made through the services once a process and copied after that."""

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction
from django.utils import timezone

from core.audit.models import AuditEntry
from demo.samples import programs
from demo.samples.load import load_sample
from games.services.perms import import_perm
from tests.support.faces import RULEBOOK

_made = {}


def install_sample(jurisdiction):
    key = (jurisdiction, timezone.now())
    if AuditEntry.objects.exists():
        _make(jurisdiction)
    elif key in _made:
        _copy(_made[key])
    else:
        _make(jurisdiction)
        _made[key] = _rows()


def _make(jurisdiction):
    for name, file in ((programs.SINGLE_PERM, "faces"), (programs.DUAL_PERM, "dual_faces")):
        import_perm(actor=None, name=name, content=(RULEBOOK / f"{file}.csv").read_bytes())
    load_sample(actor=None, sample=jurisdiction, faces=None)


def _rows():
    models = apps.get_models(include_auto_created=True)
    ours = (model for model in models if model._meta.app_label not in ("auth", "contenttypes"))
    return {model: rows for model in ours if (rows := list(model.objects.all()))}


@transaction.atomic
def _copy(made):
    for model, rows in made.items():
        model.objects.bulk_create(rows)
    if statements := connection.ops.sequence_reset_sql(no_style(), list(made)):
        connection.cursor().execute("".join(statements))
