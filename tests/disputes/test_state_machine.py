"""Random games, seeded: each can still end, no secret shows early, and no record is lost."""

from contextlib import suppress
from dataclasses import asdict
from datetime import timedelta
from random import Random

import pytest

from core.errors import Refused
from disputes import clues
from disputes.models import Ruling
from disputes.rules import Decision, final_check
from disputes.services import between_players
from disputes.services.fallback import rule_on_neglected_disputes
from disputes.views.turn_page import parts
from games import rules
from games.pictures import picture_of
from tests.disputes.helpers import by_hand, open_dispute, own_up, question, report, resign, rule
from tests.games_played import MONDAY, count, fresh, guess, sweep
from tests.thorough import THOROUGH

GUESSES = ["1234", "5678", "1357", "2468", "4270", "9052", "1123"]
STEPS = 40
# Between them, the chosen few reach every action, and every ending that the twelve do.
SEEDS = range(1, 13) if THOROUGH else [2, 5, 9, 10, 11, 12]


class Table:
    def __init__(self, seed, ann, ben, judy):
        self.random = random = Random(seed)
        options = ("casual", "instant_win", "three_strikes", "repeat_loses_turn")
        self.game = by_hand(ann, ben, **{option: random.random() < 0.5 for option in options})
        self.judy, self.now, self.record = judy, MONDAY, set()

    def step(self):
        under_way = len(self.game.turns) >= 5
        actions = {
            self.move: 60,
            self.question: 8,
            self.own_up: 5,
            self.report: 1,
            self.resign: 3 * under_way,
            self.start_again: 4,
            self.wait: 3 * under_way,
            self.rule: 60 if open_dispute(self.game) else 1,
        }
        (action,) = self.random.choices(list(actions), list(actions.values()))
        self.now += timedelta(minutes=1)
        with suppress(Refused):
            action(self.random.choice(self.game.sides).spokesperson)
        self.check()

    def move(self, _, *, straight=False):
        for side in self.game.sides:
            if side.owes == "guess":
                cracks = straight or self.random.random() < 0.02 * len(self.game.turns)
                text = side.opponent.secret if cracks else self.random.choice(GUESSES)
                guess(self.game, side.spokesperson, text, self.now)
            elif side.owes == "count":
                clue = rules.score(side.secret, self.game.turns[-1].guess)
                if not straight and self.random.random() < 0.3:
                    clue = (self.random.randrange(3), self.random.randrange(3))
                count(self.game, side.spokesperson, *clue, self.now)

    def question(self, player):
        question(self.game, player, self.random.choice([None, 1, 2, 3]), now=self.now)

    def own_up(self, player):
        own_up(self.game, player, self.random.choice([None, 1, 2]), self.now)

    def report(self, player):
        report(self.game, player, now=self.now)

    def resign(self, player):
        resign(self.game, player, self.now)

    def start_again(self, player):
        number = self.game.side_of(player).next_turn_number
        between_players.choose_replay(
            game_id=self.game.pk, player=player, number=number, now=self.now
        )

    def wait(self, _):
        self.now += timedelta(days=4)
        sweep(self.now)
        rule_on_neglected_disputes(self.now)

    def rule(self, _):
        (decision,) = self.random.choices(list(Decision), [40, 15, 1, 1, 1, 1, 1])
        if case := self.game.cases.open().last():
            rule(case, self.judy, decision, now=self.now)

    def check(self):
        game = self.game = fresh(self.game)
        assert [game.is_over, game.is_running, bool(open_dispute(game))].count(True) == 1
        if game.is_running:
            owing = {side.place: side.owes for side in game.sides if side.owes and side.deadline}
            assert owing == rules.owed(game.position()) != {}
        self.check_secrets(game)
        self.check_record(game)

    def check_secrets(self, game):
        for side in [] if game.is_over else game.sides:
            secret, viewer = side.opponent.secret, side.spokesperson
            if all(turn.guess != secret for turn in game.turns):
                shown = asdict(picture_of(side, viewer, self.now)), list(parts(side, viewer))
                assert secret not in repr(shown)

    def check_record(self, game):
        record = {
            *(("guess", turn.pk, turn.guess) for turn in game.turns),
            *(("given", turn.pk, turn.given) for turn in game.turns if turn.given),
            *(("corrected", turn.pk, turn.correction) for turn in game.turns if turn.correction),
            *(("struck", turn.pk, turn.struck_at) for turn in game.turns if turn.struck_at),
            *game.results.values_list("pk", "verdict", "ending"),
            *Ruling.objects.values_list("pk", "decision", "made_by", "reason"),
        }
        assert record >= self.record
        self.record = record

    def finish(self):
        """With no referee's help: the players play properly and the worker does the rest."""
        for _ in range(12):
            if self.game.is_running:
                self.move(None, straight=True)
            elif not self.game.is_over:
                self.wait(None)
            else:
                return
            self.check()


@pytest.mark.parametrize("seed", SEEDS)
def test_any_mix_of_miscounts_disputes_and_time_outs_ends_fairly(seed, ann, ben, judy):
    table = Table(seed, ann, ben, judy)
    for _ in range(STEPS):
        if not table.game.is_over:
            table.step()
    table.finish()
    game = table.game
    assert game.is_over
    if game.result.ending != "awarded":
        dismissed = clues.dismissed_turn_ids(game)
        held_against = final_check(game.position(), game.result.outcome)
        assert {clues.standing_turns(game)[index].pk for index in held_against} <= dismissed
