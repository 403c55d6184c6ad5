# PyInstaller's recipe for dist/swappilot, a folder that runs with no Python. Build: python run.py build
import sys
import tomllib
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

ROOT = Path(SPECPATH).parent
sys.path.insert(0, str(ROOT))
from swappilot.ocr.networks import DETECTOR, RECOGNISER

layout = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"]
packages = [ROOT / name.rstrip("*") for name in layout["packages"]["find"]["include"]]


def files(pattern):
    return [path.relative_to(ROOT) for package in packages for path in package.rglob(pattern)]


analysis = Analysis(
    [str(ROOT / "packaging" / "entry.py")],
    pathex=[str(ROOT)],
    # Commands are imported only when used, where the analysis may not see them.
    hiddenimports=[".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in files("*.py")]
    + collect_submodules("apprise"),
    datas=[
        (str(ROOT / path), str(path.parent))
        for pattern in layout["package-data"]["*"]
        for path in files(pattern)
    ]
    + collect_data_files("rapidocr", includes=[f"models/{name}" for name in (DETECTOR, RECOGNISER)]),
    # Apprise finds its services by listing their files.
    module_collection_mode={"apprise": "py"},
    # Optional imports of our libraries, which would come along if they happened to be installed.
    excludes=["hypothesis", "matplotlib", "mouseinfo", "mypy", "pymsgbox", "pyscreeze", "pytest", "setuptools"]
    # Only its networks are used.
    + ["rapidocr"],
)
# OpenCV's video codecs are large, and we read no video.
binaries = [entry for entry in analysis.binaries if "opencv_videoio_ffmpeg" not in entry[0]]

# One program for both uses: it keeps a terminal that it was started from, and hides a double click's.
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    name="swappilot",
    exclude_binaries=True,
    console=True,
    hide_console="hide-early",
    upx=False,
)
# A folder, since a single file would unpack itself at every start.
COLLECT(program, binaries, analysis.datas, name="swappilot", upx=False)
