"""Sessions on the desktop in memory."""

from benchmarks.faults import practice_profile
from benchmarks.faulty_desktop import FaultyDesktop
from swappilot.practice import Game, Options
from swappilot.session import Controls, Session, Settings, Target


class Scene:
    def __init__(self, playing=True, **options):
        self.desktop = FaultyDesktop(Game(Options(**{"seed": 1, **options})))
        self.game, self.controls, self.at = self.desktop.game, Controls(playing), self.desktop.at
        self.remembered, self.states = [], {}

    def note_state_at(self, when_s):
        self.at(when_s, lambda: self.states.update({when_s: self.session.status.state}))

    def run(self, seconds, target=None, recorder=None, **settings):
        target = target or Target(practice_profile())
        self.session = Session(
            self.desktop.devices,
            target,
            Settings(seconds=seconds, **settings),
            self.controls,
            lambda profile, _: self.remembered.append(profile),
            recorder,
        )
        status = self.session.run()
        assert not self.desktop.is_button_down
        return status

    def presses_between(self, first_s, last_s):
        return [press for press in self.desktop.presses if first_s <= press.at <= last_s]
