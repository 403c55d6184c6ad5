"""Sessions on the desktop in memory."""

from fixtures.faults import practice_profile
from fixtures.faulty_desktop import FaultyDesktop
from swappilot.practice import Game, Options
from swappilot.profiles import Keeper
from swappilot.session import Controls, Plan, Session, Settings
from swappilot.session.status import Stop


class Scene:
    def __init__(self, playing=True, **options):
        self.desktop = FaultyDesktop(Game(Options(**{"seed": 1, **options})))
        self.game, self.controls, self.at = self.desktop.game, Controls(playing), self.desktop.at
        self.states = {}

    def note_state_at(self, when_s):
        self.at(when_s, lambda: self.states.update({when_s: self.session.status.state}))

    def quit_when(self, condition):
        for second in range(1, 60):
            self.at(second, lambda: condition() and self.controls.quit(Stop.INTERRUPTED))

    def run(self, seconds, plan=None, recorder=None, **settings):
        self.plan = plan = plan or Plan(Keeper(practice_profile()))
        self.session = Session(
            self.desktop.device,
            plan,
            Settings(seconds=seconds, **settings),
            self.controls,
            recorder,
        )
        status = self.session.run()
        assert not self.desktop.is_button_down
        return status

    def presses_between(self, first_s, last_s):
        return [press for press in self.desktop.presses if first_s <= press.at <= last_s]
