//! A recorded game, played again from its moves and checked against the rest of its record.

use beleaguer_state::{Encounter, SideId, State, Step, UnitId, mix};

use super::moves;
use super::record::{FORFEIT, GameResult};

/// A hash of how a game went. Moves that stay legal in a changed fight are unlikely to keep it.
#[derive(Default)]
pub(super) struct Trace(u64);

impl Trace {
    /// Takes in a position in which an action is about to be taken.
    pub(super) fn note(&mut self, state: &State) {
        if let Some(decision) = state.decision() {
            self.0 = mix(self.0, (decision.unit.index() as u64) << 16 | state.hp(decision.unit) as u64);
        }
    }

    pub(super) fn finish(self, end: &State) -> u32 {
        let status = |unit: UnitId| {
            let at = end.footprint(unit).at;
            [unit.index() as u64, end.hp(unit) as u64, at.column.into(), at.row.into()]
        };
        (end.present().iter().flat_map(status).fold(self.0, mix) >> 32) as u32
    }
}

/// The sides' scores where a game stopped. If it is not over, the side that is to decide has forfeited.
pub(super) fn scores(end: &State) -> [f64; 2] {
    let loser = end.decision().map(|decision| decision.side);
    [SideId::FIRST, SideId::SECOND]
        .map(|side| end.outcome().map_or(f64::from(loser != Some(side)), |it| it.score(side)))
}

pub(super) fn ending(end: &State) -> &'static str {
    end.outcome().map_or(FORFEIT, |outcome| outcome.end().name())
}

/// Shows `visit` each step before it is taken. The error says how the game differs from its record.
pub(super) fn follow(
    encounter: &Encounter,
    seed: u64,
    result: &GameResult,
    mut visit: impl FnMut(&State, Step),
) -> Result<(), String> {
    let mut state = State::new(encounter);
    let mut trace = Trace::default();
    let followed = moves::follow(&mut state, seed, &result.moves, |state, step| {
        trace.note(state);
        visit(state, step);
    });
    if followed.is_none() || state.outcome().is_some() == result.forfeit.is_some() {
        return Err("its moves do not fit its scenario".into());
    }
    if scores(&state) != result.scores {
        return Err(format!("its moves give the scores {:?}, not {:?}", scores(&state), result.scores));
    }
    if (ending(&state), u32::from(state.round())) != (&result.end, result.rounds) {
        return Err(format!("its moves end in round {}, by {}", state.round(), ending(&state)));
    }
    if result.trace.is_some_and(|recorded| recorded != trace.finish(&state)) {
        return Err("its moves no longer lead to the same positions".into());
    }
    Ok(())
}
