//! An agent may play otherwise for having a maneuver that it never takes. That is its habit, and no worth: the side
//! could have played the same games without the maneuver, so those games stand for the trial without it.

use beleaguer_scenario::study::{Cell, Design};
use beleaguer_state::setup::Use;

use crate::trial::Trial;

/// No interval is too narrow to cover what so many games could show.
const MOST_USES: f64 = 3.5;
/// A threat that is seldom tested, but is carried out when it is, may be what keeps the foes off.
const MOST_TAKEN: f64 = 0.01;

/// A cell's trials are the one with all maneuvers, and then one for each of the design's removals.
pub(crate) fn stand_in(design: &Design, cell: &Cell, trials: &mut [Option<Trial>]) {
    let removed = Vec::from_iter(std::iter::once(Vec::new()).chain(design.removals().map(|it| design.removed(it))));
    let played = trials.to_vec();
    for (arm, gone) in removed.iter().enumerate().filter(|&(arm, _)| played[arm].is_some()) {
        let differs_idly = |&fuller: &usize| {
            let extra = Vec::from_iter(gone.iter().filter(|name| !removed[fuller].contains(name)));
            let is_within = removed[fuller].len() + extra.len() == gone.len();
            is_within && played[fuller].as_ref().is_some_and(|it| extra.iter().all(|name| is_idle(cell, it, name)))
        };
        if let Some(fuller) = (0..arm).find(differs_idly) {
            trials[arm] = trials[fuller].clone();
        }
    }
}

fn is_idle(cell: &Cell, trial: &Trial, name: &str) -> bool {
    let encounter = cell.scenario.encounter();
    let abilities = encounter.members(cell.side).iter().flat_map(|unit| encounter.abilities(unit));
    let abilities = Vec::from_iter(abilities.map(|(_, ability)| ability).filter(|ability| ability.name == name));
    let Some(games) = trial.games.filter(|_| !abilities.iter().any(|it| it.works_unasked())) else { return false };
    match trial.usage.get(name) {
        Some((offers, taken)) => taken.value < MOST_TAKEN && offers * taken.value * (games as f64) < MOST_USES,
        // A reaction may never come up because the foes fear it.
        None => abilities.iter().any(|it| it.usage != Use::Always),
    }
}
