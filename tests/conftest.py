import os

import platformdirs
import pytest
from hypothesis import HealthCheck, settings

from ppigui.gui.shell.system_check import what_qt_lacks

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if problem := what_qt_lacks():
    pytest.exit(problem, returncode=2)

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def user_folders(tmp_path, monkeypatch):
    """No test reads or writes the user's own cache, data or settings."""
    for kind in ("cache", "config", "data", "state"):
        folder = tmp_path / f"user-{kind}"
        monkeypatch.setattr(
            platformdirs.PlatformDirs, f"user_{kind}_dir", property(lambda _, f=folder: str(f))
        )
