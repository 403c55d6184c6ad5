import json
import logging
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from fixtures.faults import practice_profile
from swappilot.errors import SwappilotError
from swappilot.profiles import Keeper, Keys
from swappilot.session import Plan, Session, Settings, State, Status, save_address, saved_address, send_test
from swappilot.session.messages import Messenger
from swappilot.session.status import Stop
from tests.swappilot.scenes import Scene
from tests.waiting import wait_for

SECRET = "s3cr3t-t0ken"


@pytest.fixture
def phone(monkeypatch):
    """A service of our own on loopback."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.messages.append(
                json.loads(self.rfile.read(int(self.headers["Content-Length"])))["message"]
            )
            self.send_response(server.code)
            self.end_headers()

        def log_message(self, *_):
            pass

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.messages, server.code = [], 200
        server.address = f"json://127.0.0.1:{server.server_port}/{SECRET}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_there_is_no_address_until_one_is_given(monkeypatch):
    assert saved_address() == ""
    save_address(" json://127.0.0.1/a\n")
    assert saved_address() == "json://127.0.0.1/a"
    monkeypatch.setenv("SWAPPILOT_MESSAGES", "")
    assert saved_address() == ""


def test_the_end_of_a_run_is_told(phone):
    scene = Scene(round_s=1.5)
    with Messenger(phone.address, Keys()) as messenger:
        plan, settings = Plan(Keeper(practice_profile())), Settings(seconds=30, rounds=1)
        Session(scene.desktop.device, plan, settings, scene.controls, messenger=messenger).run()
    assert phone.messages == ["Finished. The last round has ended.\nRounds: 1. Won: 0. Lost: 0."]


@pytest.mark.parametrize(
    ("state", "is_unattended", "seconds", "told"),
    [
        (State.UNKNOWN_SCREEN, True, 20, 0),
        (State.UNKNOWN_SCREEN, True, 40, 1),
        (State.UNKNOWN_SCREEN, True, 9000, 1),
        (State.DEVICE_AWAY, True, 100, 0),
        (State.DEVICE_AWAY, True, 9000, 1),
        (State.PAUSED_BY_MOUSE, True, 9000, 1),
        (State.NO_BOARD, True, 9000, 1),
        (State.NO_BOARD, False, 9000, 0),
        (State.OUT_OF_LIVES, True, 9000, 0),
        (State.PAUSED, True, 9000, 0),
    ],
)
def test_a_stall_is_told_once_and_the_users_own_stop_never(phone, state, is_unattended, seconds, told):
    with Messenger(phone.address, Keys()) as messenger:
        for now in range(seconds):
            messenger.follow(Status(state), now, is_unattended=is_unattended)
        messenger.follow(Status(stopped=Stop.QUIT), seconds, is_unattended=is_unattended)
    assert len(phone.messages) == told


def test_a_message_that_failed_is_sent_again_and_an_error_is_told(phone):
    phone.code = 500
    with pytest.raises(OSError), Messenger(phone.address, Keys()) as messenger:
        for now in (0, 200):
            messenger.follow(Status(State.NO_WINDOW), now, is_unattended=True)
        wait_for(lambda: messenger.has_failed, "the refusal")
        phone.code = 200
        messenger.follow(Status(State.NO_WINDOW), 600, is_unattended=True)
        wait_for(lambda: len(phone.messages) == 2, "the second try")
        raise OSError
    assert phone.messages[0] == phone.messages[1]
    assert "error" in phone.messages[2]


def test_no_error_or_log_has_the_address(phone, caplog, capsys):
    caplog.set_level(logging.DEBUG)
    phone.code, errors = 403, []
    for address in (phone.address, f"nosuch://{SECRET}", SECRET, f"json://[{SECRET}", ""):
        with pytest.raises(SwappilotError) as caught:
            send_test(address)
        errors.append(str(caught.value))
    assert len(phone.messages) == 1
    assert SECRET not in "".join([*errors, caplog.text, *capsys.readouterr()])
