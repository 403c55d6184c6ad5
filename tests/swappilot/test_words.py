import ast
from pathlib import Path
from string import Formatter

import pytest

import swappilot
from swappilot.cli import main
from swappilot.profiles.format import Keys
from swappilot.session import notice_text, status_words
from swappilot.session.status import Notice, State, Status, Stop
from swappilot.words.chinese import CHINESE
from swappilot.words.language import kind_name, speaks_chinese

ROOT = Path(swappilot.__file__).parent.parent


def nodes():
    for path in (*ROOT.glob("swappilot/**/*.py"), *ROOT.glob("actuator/*.py"), ROOT / "run.py"):
        if path.parent.name != "chinese":
            yield from ast.walk(ast.parse(path.read_text("utf-8")))


def test_every_text_has_its_chinese():
    calls = [
        node
        for node in nodes()
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("tr", "say", "Phrase")
    ]
    texts = {call.args[0].value for call in calls if call.args and isinstance(call.args[0], ast.Constant)}
    assert len(texts) > 60
    assert texts - CHINESE.keys() == set()


def test_every_finding_has_its_chinese():
    calls = [
        node for node in nodes() if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Finding"
    ]
    arguments = [argument for call in calls for argument in call.args]
    texts = {
        each.value for each in arguments if isinstance(each, ast.Constant) and isinstance(each.value, str)
    }
    assert len(texts) > 30
    assert texts - CHINESE.keys() == set()
    assert not any(isinstance(each, ast.JoinedStr) for each in arguments)


def test_doctor_speaks_chinese_to_the_user_and_english_to_programs(xvfb, monkeypatch, capsys):
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    main(["doctor"])
    assert "正常 热键     F8 和 F9 可用。" in capsys.readouterr().out
    main(["doctor", "--json"])
    assert "F8 and F9 are free." in capsys.readouterr().out


def test_no_chinese_is_left_from_a_sentence_that_was_reworded():
    written = {node.value for node in nodes() if isinstance(node, ast.Constant)}
    assert {english for english in CHINESE if " " in english} - written == set()


def test_both_languages_fill_in_the_same_fields():
    def fields(text):
        return sorted(name for _, name, _, _ in Formatter().parse(text) if name is not None)

    assert [english for english, chinese in CHINESE.items() if fields(english) != fields(chinese)] == []


@pytest.mark.parametrize(
    ("settings", "chinese"),
    [
        ({"LANG": "zh_CN.UTF-8"}, True),
        ({"LANGUAGE": "zh_CN:en", "LANG": "en_GB.UTF-8"}, True),
        ({"LC_ALL": "de_DE.UTF-8", "LANG": "zh_CN.UTF-8"}, False),
        ({"LC_ALL": "C.UTF-8", "LANG": "zh_CN.UTF-8"}, True),
    ],
)
def test_the_language_follows_the_environment(monkeypatch, settings, chinese):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, settings.get(name, ""))
    assert speaks_chinese() is chinese


def test_given_names_are_translated_but_the_users_own_are_not(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    assert [kind_name(name) for name in ("red blast", "blue 2", "red fox")] == ["红爆炸", "蓝2", "red fox"]


def test_every_state_stop_and_notice_has_words(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    statuses = [Status(state=state) for state in State] + [Status(stopped=stop) for stop in Stop]
    texts = [text for status in statuses for text in status_words(status, Keys())]
    texts += [notice_text(notice, "{x}") for notice in Notice]
    assert [text for text in texts if text.isascii()] == []


@pytest.mark.x11
def test_the_terminal_speaks_chinese_too(monkeypatch, capsys):
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    main(["demo", "--seconds", "1", "--seed", "1"])
    assert "已完成。时间到。 交换" in capsys.readouterr().out
