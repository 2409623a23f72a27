"""A fight as an OpenSpiel game, with a chance node at each roll. Importing this registers the game `beleaguer`."""

import hashlib
from typing import Any

import numpy as np

from . import _pickling
from ._native import Scenario
from ._runs import ScenarioLike, load
from .errors import _needing

with _needing("openspiel"):
    import pyspiel

# A chance action is the lowest value of its outcome: up to 100 dice of 100 sides, twice over on a critical hit.
_HIGHEST_ROLL = 20_000
# Far more than a unit's declaration, moves, blows and reactions in a round.
_DECISIONS_A_UNIT_AND_ROUND = 64
_PARAMETERS = {"scenario": "sword-duel", "text": ""}


def _game_type(is_zero_sum: bool) -> Any:
    kinds = pyspiel.GameType
    return kinds(
        short_name="beleaguer",
        long_name="Beleaguer",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.PERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM if is_zero_sum else kinds.Utility.GENERAL_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=4,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_PARAMETERS,
    )


def game(scenario: ScenarioLike) -> "Game":
    """The game of any scenario. It carries the scenario's text, so it can be pickled to another machine."""
    # OpenSpiel's own syntax for parameters cannot hold brackets or commas, and would read bare digits as a number.
    return Game({"text": "x" + load(scenario).text.encode().hex()})


class Game(pyspiel.Game):  # type: ignore[misc]
    """Players are the sides, actions are the scenario's action indices, and returns are 1, 0 or -1."""

    def __init__(self, params: dict[str, str] | None = None) -> None:
        given = {**_PARAMETERS, **(params or {})}
        text = bytes.fromhex(given["text"][1:]).decode()
        self.scenario = _pickling.scenario(text) if text else Scenario(given["scenario"])
        fight, sides = self.scenario.fight(), len(self.scenario.sides)
        info = pyspiel.GameInfo(
            num_distinct_actions=self.scenario.action_count,
            max_chance_outcomes=_HIGHEST_ROLL + 1,
            num_players=sides,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0 if sides == 2 else None,
            max_game_length=fight["max_rounds"] * len(fight["units"]) * _DECISIONS_A_UNIT_AND_ROUND,
        )
        super().__init__(_game_type(sides == 2), info, given)

    def new_initial_state(self) -> "State":
        return State(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        return _Observer(self.scenario, recalls=bool(iig_obs_type and iig_obs_type.perfect_recall))


class State(pyspiel.State):  # type: ignore[misc]
    """`fight` is the `beleaguer.State`."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.fight = game.scenario.start()

    def current_player(self) -> int:
        if decision := self.fight.decision:
            return decision.side
        return int(pyspiel.PlayerId.TERMINAL if self.is_terminal() else pyspiel.PlayerId.CHANCE)

    def is_terminal(self) -> bool:
        return self.fight.scores is not None

    def returns(self) -> list[float]:
        return [2 * score - 1 for score in self.fight.scores or [0.5] * self.num_players()]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return self.fight.outcomes()

    def _legal_actions(self, player: int) -> list[int]:
        return [int(index) for index in np.flatnonzero(self.fight.mask())]

    def _apply_action(self, action: int) -> None:
        if self.fight.decision:
            self.fight.act(action)
        else:
            self.fight.resolve(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"roll {action}"
        mask = self.fight.mask()
        return self.fight.action(action).text if 0 <= action < len(mask) and mask[action] else f"action {action}"

    def __str__(self) -> str:
        """OpenSpiel's algorithms tell positions apart by this, so it ends with a hash of all that is not shown."""
        return f"{self.fight}\n{hashlib.blake2b(self.fight.key(), digest_size=12).hexdigest()}"


class _Observer:
    def __init__(self, scenario: Scenario, recalls: bool) -> None:
        self._recalls = recalls
        self.tensor = None if recalls else np.zeros(scenario.observation_size, np.float32)
        self.dict = {} if self.tensor is None else {"observation": self.tensor}

    def set_from(self, state: State, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = state.fight.observation(player)

    def string_from(self, state: State, player: int) -> str:
        return str(state.history_str() if self._recalls else state)


pyspiel.register_game(_game_type(is_zero_sum=True), Game)
