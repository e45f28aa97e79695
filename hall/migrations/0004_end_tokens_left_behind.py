from typing import Any

from django.db import migrations
from django.utils import timezone


def end_tokens(apps: Any, _editor: Any) -> None:
    """Revoke each token whose issuer is no longer a manager."""
    for token in apps.get_model("hall", "Token").objects.filter(revoked_at=None):
        if not (token.issued_by.is_active and "manager" in token.issued_by.roles):
            token.revoked_at = timezone.now()
            token.save()
            token.program.is_active = False
            token.program.save()


class Migration(migrations.Migration):
    dependencies = [("hall", "0003_token_keepers_and_sign_in_rounds")]

    operations = [migrations.RunPython(end_tokens, migrations.RunPython.noop, elidable=True)]
