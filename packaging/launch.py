"""Where the stand-alone application starts."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

import platformdirs
from processors import compile_for_common_processor

from ppigui.__main__ import main
from ppigui.core.files import BUNDLED


def kernel_folder(cache: Path) -> Path:
    """The build's kernels, in a folder to which more can be added."""
    (shipped,) = (BUNDLED / "kernels").iterdir()
    if sys.platform == "win32":  # It is installed in the user's own folder, and many small copies are slow.
        return shipped
    own = cache / "kernels" / shipped.name
    if not own.exists():
        shutil.rmtree(own.parent, ignore_errors=True)  # Those of earlier builds.
        with suppress(OSError):
            (draft := own.with_name(str(os.getpid()))).mkdir(parents=True)
            for kernel in shipped.iterdir():
                shutil.copyfile(kernel, draft / kernel.name)  # Without the rights of a read-only application.
            draft.rename(own)
    return own if own.exists() else shipped


cache = platformdirs.user_cache_path("ppigui", appauthor=False)
os.environ["PPIGUI_KERNELS"] = str(kernel_folder(cache))
compile_for_common_processor()
# PyInstaller gives matplotlib a new folder at each start, so it would list the fonts each time.
os.environ["MPLCONFIGDIR"] = str(cache / "matplotlib")
if sys.platform == "linux":
    # A browser that the window opens must not load the bundle's libraries.
    os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")

sys.exit(main())
