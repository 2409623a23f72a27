"""A fight as an OpenSpiel game, with a chance node at each roll. Importing this registers the game `beleaguer`."""

import hashlib
import math
from typing import Any

import numpy as np

from . import _arrays, _pickling
from ._native import Action, Scenario
from ._scenarios import ScenarioLike, load
from .errors import BadInput, _needing

with _needing("openspiel"):
    import pyspiel

# A chance action is the lowest value of its outcome: up to 100 dice of 100 sides, twice over on a critical hit.
_HIGHEST_ROLL = 20_000
# Far more than a unit's declaration, moves, blows and reactions in a round.
_DECISIONS_A_UNIT_AND_ROUND = 64
_PARAMETERS = {"scenario": "sword-duel", "text": "", "version": 1}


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


def game(scenario: ScenarioLike, *, version: int = 1) -> "Game":
    """The game of any scenario. It carries the scenario's text, so it can be pickled to another machine."""
    # OpenSpiel's own syntax for parameters cannot hold brackets or commas, and would read bare digits as a number.
    return Game({"text": "x" + load(scenario).text.encode().hex(), "version": version})


class Game(pyspiel.Game):  # type: ignore[misc]
    """Players are the sides, actions and observations are those of its `version`, and returns are 1, 0 or -1."""

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        given: dict[str, Any] = {**_PARAMETERS, **(params or {})}
        text = bytes.fromhex(given["text"][1:]).decode()
        self.scenario = _pickling.scenario(text) if text else Scenario(given["scenario"])
        self.version = given["version"]
        if self.version not in (1, 2):
            raise BadInput(f"version is 1 or 2, not {self.version!r}")
        if self.version == 2:
            _arrays.check_size(self.scenario)
        self.shapes = {name: shape for name, _, shape in _arrays.parts(self.scenario, self.version)}
        [actions] = self.shapes.pop("action_mask")
        fight, sides = self.scenario.fight(), len(self.scenario.sides)
        info = pyspiel.GameInfo(
            num_distinct_actions=actions,
            max_chance_outcomes=_HIGHEST_ROLL + 1,
            num_players=sides,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0 if sides == 2 else None,
            max_game_length=fight["max_rounds"] * len(fight["units"]) * _DECISIONS_A_UNIT_AND_ROUND,
        )
        super().__init__(_game_type(sides == 2), info, given)

    def __reduce__(self) -> tuple[Any, ...]:
        """OpenSpiel's own would give back a game without its attributes."""
        return Game, (self.get_parameters(),)

    def new_initial_state(self) -> "State":
        return State(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        return _Observer(self, recalls=bool(iig_obs_type and iig_obs_type.perfect_recall))


class State(pyspiel.State):  # type: ignore[misc]
    """`fight` is the `beleaguer.State`."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.fight = game.scenario.start()
        self.version = game.version

    def __reduce__(self) -> tuple[Any, ...]:
        return _state, (self.get_game(), self.history())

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
        if self.version == 2:
            return list(range(len(self.fight.actions())))
        return [int(index) for index in np.flatnonzero(self.fight.mask())]

    def _apply_action(self, action: int) -> None:
        if self.fight.decision:
            self.fight.act(self._action(action))
        else:
            self.fight.resolve(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"roll {action}"
        try:
            return self._action(action).text
        except BadInput:
            return f"action {action}"

    def _action(self, index: int) -> Action:
        return self.fight.action(index) if self.version == 1 else _arrays.action(self.fight, index)

    def __str__(self) -> str:
        """OpenSpiel's algorithms tell positions apart by this, so it ends with a hash of all that is not shown."""
        return f"{self.fight}\n{hashlib.blake2b(self.fight.key(), digest_size=12).hexdigest()}"


def _state(game: Game, history: list[int]) -> State:
    state = game.new_initial_state()
    for action in history:
        state.apply_action(action)
    return state


class _Observer:
    def __init__(self, game: Game, recalls: bool) -> None:
        self._recalls = recalls
        sizes = [math.prod(shape) for shape in game.shapes.values()]
        whole = np.zeros(0 if recalls else sum(sizes), np.float32)
        self.tensor = None if recalls else whole
        pieces = zip(game.shapes.items(), np.split(whole, np.cumsum(sizes)[:-1]), strict=True)
        self.dict = {} if recalls else {name: piece.reshape(shape) for (name, shape), piece in pieces}

    def set_from(self, state: State, player: int) -> None:
        if self._recalls:
            return
        if state.version == 1:
            self.dict["observation"][:] = state.fight.observation(player)
            return
        arrays = _arrays.observe(state.fight, player)
        for name, piece in self.dict.items():
            np.multiply(arrays[name], np.float32(0.01), out=piece)

    def string_from(self, state: State, player: int) -> str:
        return str(state.history_str() if self._recalls else state)


pyspiel.register_game(_game_type(is_zero_sum=True), Game)
