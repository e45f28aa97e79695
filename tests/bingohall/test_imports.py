"""The server's memory is bounded, so libraries that make or read files wait for their first use."""

import os
import subprocess
import sys

LOAD_THE_SERVER = """
import sys, bingohall.asgi, bingohall.urls, django.template
django.template.engines.all()
print(*sys.modules)
"""


def test_the_server_loads_no_library_for_documents(tmp_path):
    settings = {"DJANGO_SETTINGS_MODULE": "bingohall.settings", "BINGOHALL_DATA_DIR": str(tmp_path)}
    loaded = subprocess.check_output(
        [sys.executable, "-c", LOAD_THE_SERVER], env=os.environ | settings, text=True
    ).split()
    assert "reports.formats" in loaded
    assert not {"PIL", "escpos", "openpyxl", "python_calamine", "reportlab", "uharfbuzz"} & {
        *loaded
    }
