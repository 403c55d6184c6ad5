import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import psutil
import pytest

from swappilot.cli.checks import check_counters
from swappilot.ocr import OcrError, client, networks, read_sample, read_text, warm_up
from tests.waiting import wait_for


@pytest.fixture(autouse=True)
def own_process(monkeypatch):
    monkeypatch.setattr(client, "_ocr", client._Ocr())
    yield
    client._ocr.end()


@pytest.fixture
def library(tmp_path, monkeypatch):
    """Puts a package of one's own in front of an installed one."""

    def replace(name, source=""):
        (tmp_path / name).mkdir()
        (tmp_path / name / "__init__.py").write_text(source)
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.delitem(sys.modules, name, raising=False)
        return tmp_path / name

    return replace


def reading_of(number):
    picture = np.zeros((48, 160, 4), np.uint8)
    cv2.putText(picture, str(number), (10, 34), cv2.FONT_HERSHEY_SIMPLEX, 0.9, (255, 255, 255), 2)
    return int(read_text(picture)[0].words)


def test_each_thread_gets_the_answer_to_its_own_question():
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(reading_of, range(100, 112))) == list(range(100, 112))


def test_a_question_is_answered_though_the_process_has_died():
    assert reading_of(16750) == 16750
    client._ocr._process.kill()
    assert reading_of(49750) == 49750


@pytest.mark.linux
def test_a_process_that_hangs_is_ended_and_the_question_answered(monkeypatch):
    warm_up()
    hung = psutil.Process(client._ocr._process._popen.pid)
    hung.suspend()
    monkeypatch.setattr(client, "_ATTEMPTS", ((networks.ONNXRUNTIME, 0.2), *client._ATTEMPTS[1:]))
    assert reading_of(51200) == 51200
    assert not hung.is_running()


@pytest.mark.parametrize(
    "source",
    ["raise ImportError('DLL load failed')", "import os; os._exit(5)"],
    ids=["the C++ runtime is missing", "it is too old"],
)
def test_opencv_reads_where_onnxruntime_cannot(library, source):
    library("onnxruntime", source)
    assert read_sample() == "OpenCV"


def test_a_version_of_the_library_without_our_networks_fails_the_doctor_with_the_fix(library):
    library("rapidocr")
    finding = check_counters()
    assert finding.ok is False
    assert "networks are not installed" in finding.fix
    assert "-m pip install" in finding.fix


def test_a_process_that_cannot_start_gives_its_reason_and_is_not_started_for_every_question(
    library, monkeypatch
):
    library("cv2", "raise ImportError('cv2 is blocked by a policy')")
    with pytest.raises(OcrError, match="cv2 is blocked by a policy"):
        reading_of(1)
    monkeypatch.setattr(client, "_Process", pytest.fail)
    with pytest.raises(OcrError, match="cv2 is blocked by a policy"):
        reading_of(1)


def test_reading_starts_none_of_the_librarys_telemetry(tmp_path, monkeypatch):
    """That would store an identifier in the user's home. The library holds back by itself in CI."""
    for name in ("CI", "ORT_DISABLE_TELEMETRY"):
        monkeypatch.delenv(name, raising=False)
    for name in ("HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(tmp_path))
    assert read_sample() == "onnxruntime"
    assert list(tmp_path.iterdir()) == []


def test_the_process_ends_with_a_program_that_is_killed():
    source = "import os, swappilot.ocr as ocr; ocr.read_sample(); print(os.getpid(), flush=True); input()"
    with subprocess.Popen(
        [sys.executable, "-c", source], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as run:
        program = psutil.Process(int(run.stdout.readline()))
        readers = program.children(recursive=True)
        assert readers
        program.kill()
        wait_for(lambda: not any(map(is_alive, readers)), "the reader to end")


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
