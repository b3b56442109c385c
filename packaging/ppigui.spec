# The stand-alone application, as one folder in dist/. build.py runs this.
import os
import shutil
import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from PyInstaller.utils.hooks import collect_submodules, copy_metadata
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from ppigui.core.version import VERSION

HERE = Path(SPECPATH)
ROOT = HERE.parent
KERNELS = Path(os.environ["PPIGUI_KERNELS"])
PART_OF_WINDOWS = ("api-ms-win-", "ucrtbase", "bcryptprimitives", "icuuc", "icudt", "mscms")


def icon_as_png():
    """PyInstaller makes the ICO for Windows and the ICNS for macOS from this."""
    path = str(Path(workpath) / "icon.png")
    reader = QImageReader(str(ROOT / "resources" / "icon.svg"))
    reader.setScaledSize(QSize(1024, 1024))
    if not reader.read().save(path):
        sys.exit(f"The icon could not be drawn: {reader.errorString()}")
    return path


def libraries():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    return {Requirement(each).name for each in declared}


analysis = Analysis(
    [str(HERE / "launch.py")],
    pathex=[str(ROOT)],
    datas=[
        *((str(ROOT / folder), f"ppigui/_bundled/{folder}") for folder in ("resources", "docs")),
        (str(KERNELS), f"ppigui/_bundled/kernels/{KERNELS.name}"),
        # The metadata holds each library's licence.
        *(data for name in libraries() for data in copy_metadata(name, recursive=True)),
    ],
    # Methods and commands are imported by name.
    hiddenimports=collect_submodules("ppigui"),
    hooksconfig={"matplotlib": {"backends": ["Agg", "PDF", "SVG"]}},
    # readline is under the GPL. The others are optional imports of libraries.
    excludes=["readline", "tkinter", "pytest", "hypothesis", "mypy", "setuptools", "PySide6.QtNetwork"],
)
if sys.platform == "linux":
    # The desktop's libraries must match its drivers, fonts and themes, so they are the user's own.
    # Those that Python was linked to come along, as does the one that many desktops lack.
    pythons = ["libbz2*", "libcrypto*", "libexpat*", "libffi*", "liblzma*", "libssl*"]
    analysis.exclude_system_libraries([*pythons, "libxcb-cursor*"])
elif sys.platform == "win32":
    # A build under Wine would otherwise carry its stand-ins for these.
    analysis.binaries = [
        each for each in analysis.binaries if not Path(each[0]).name.lower().startswith(PART_OF_WINDOWS)
    ]

icon, modules = icon_as_png(), PYZ(analysis.pure)
# A Windows program has either a console or none, so the commands get a program of their own.
consoles = {"ppigui": False, "ppigui-cli": True} if sys.platform == "win32" else {"ppigui": False}
programs = [
    EXE(
        modules,
        analysis.scripts,
        exclude_binaries=True,
        contents_directory="_ppigui",
        name=name,
        console=console,
        icon=None if sys.platform == "linux" else icon,
    )
    for name, console in consoles.items()
]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="ppigui")
shutil.copy(ROOT / "LICENSE", folder.name)

if sys.platform == "linux":
    for path in (HERE / "add-to-menu", HERE / "ppigui.desktop", ROOT / "resources" / "icon.svg"):
        shutil.copy(path, folder.name)
elif sys.platform == "darwin":
    BUNDLE(
        folder,
        name="ppigui.app",
        icon=icon,
        version=VERSION,
        bundle_identifier="ppigui",
        info_plist={
            "NSPrincipalClass": "NSApplication",
            "NSRequiresAquaSystemAppearance": False,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "ppigui project",
                    "CFBundleTypeRole": "Editor",
                    "CFBundleTypeExtensions": ["ppigui"],
                    "LSHandlerRank": "Owner",
                }
            ],
        },
    )
