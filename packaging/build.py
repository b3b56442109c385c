"""Test, and then make the stand-alone application in dist/. Further arguments go to pytest.

The tests run every kernel, and so compile all the machine code that the application carries.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

from processors import compile_for_common_processor

from ppigui.core.version import VERSION

ROOT = Path(__file__).resolve().parents[1]


def kernel_folder() -> Path:
    """Named after all that its machine code depends on."""
    from numba import __version__ as numba_version

    digest = hashlib.sha256(f"{sys.platform} {sys.version} {numba_version}".encode())
    for source in sorted((ROOT / "ppigui").rglob("*.py")):
        text = source.read_bytes()
        digest.update(text if b"numba" in text or b"kernel" in text else b"")
    return ROOT / "build" / "kernels" / digest.hexdigest()[:12]


def main(test_arguments: list[str]) -> None:
    os.chdir(ROOT)
    compile_for_common_processor()
    os.environ["PPIGUI_KERNELS"] = str(kernel_folder())
    subprocess.run(
        [sys.executable, "-m", "pytest", "-n", "auto", "--maxprocesses=4", *test_arguments], check=True
    )
    subprocess.run([sys.executable, "-m", "PyInstaller", "--noconfirm", "packaging/ppigui.spec"], check=True)
    if sys.platform == "win32" and (makensis := shutil.which("makensis")):
        subprocess.run([makensis, f"-DVERSION={VERSION}", "packaging/installer.nsi"], check=True)


if __name__ == "__main__":
    main(sys.argv[1:])
