//! A duel's best maneuver, for any hit points of the two.

use beleaguer_state::setup::Rulebook;
use beleaguer_state::{Action, Encounter, Maneuver, ManeuverSet, Phase, Purpose, SideId, State, UnitId};

use crate::search::TIE;
use crate::{Perfect, SolveError};

/// The most hit points that are shown for either unit. With more, they are spread over its range.
const MOST_STEPS: i16 = 40;

/// What each of two lone units should do in the first round, had it come to the fight wounded.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DuelChart {
    /// One for each unit and order of play.
    pub panels: Vec<DuelPanel>,
    rulebook: Rulebook,
}

/// One unit's best maneuvers, for one order of play.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DuelPanel {
    /// The unit's name.
    pub unit: String,
    /// Its foe's name.
    pub foe: String,
    /// Whether it acts before its foe.
    pub acts_first: bool,
    /// The unit's hit points, rising.
    pub hp: Vec<i16>,
    /// The foe's.
    pub foe_hp: Vec<i16>,
    /// For each of `hp` and then each of `foe_hp`: the first tactic that it takes if every blow misses; failing that,
    /// `attack`, `move` or nothing.
    pub best: Vec<Vec<Option<Maneuver>>>,
}

impl DuelChart {
    /// The name of a maneuver in a panel.
    pub fn name_of(&self, maneuver: Maneuver) -> &str {
        self.rulebook.name(maneuver)
    }

    /// Whether a fight is between two lone units.
    pub fn suits(encounter: &Encounter) -> bool {
        duellists(encounter).is_some()
    }

    /// Works out the chart. It has no panels unless the fight [suits](Self::suits) one.
    pub fn new(perfect: &mut Perfect) -> Result<Self, SolveError> {
        let (encounter, mut panels) = (perfect.solver().encounter(), Vec::new());
        let Some([one, other]) = duellists(encounter) else {
            return Ok(Self { panels, rulebook: encounter.setup().rulebook.clone() });
        };
        for (unit, foe) in [(one, other), (other, one)] {
            for start in starts(encounter) {
                let (hp, foe_hp) = (steps(start.max_hp(unit)), steps(start.max_hp(foe)));
                let mut best_at = |own, foes| {
                    let mut state = start.clone();
                    state.set_hp(unit, own);
                    state.set_hp(foe, foes);
                    first_tactic(perfect, state, unit)
                };
                let best = hp.iter().map(|&own| foe_hp.iter().map(|&foes| best_at(own, foes)).collect());
                panels.push(DuelPanel {
                    unit: encounter.creature(unit).name.clone(),
                    foe: encounter.creature(foe).name.clone(),
                    acts_first: start.order().is_some_and(|order| order[0] == encounter.side_of(unit)),
                    best: best.collect::<Result<_, _>>()?,
                    hp,
                    foe_hp,
                });
            }
        }
        panels.sort_by_key(|panel| (panel.unit != encounter.creature(one).name, !panel.acts_first));
        Ok(Self { panels, rulebook: encounter.setup().rulebook.clone() })
    }
}

fn duellists(encounter: &Encounter) -> Option<[UnitId; 2]> {
    let lone = |side| encounter.members(side).first().filter(|_| encounter.members(side).len() == 1);
    (encounter.sides().len() == 2).then_some([lone(SideId::FIRST)?, lone(SideId::SECOND)?])
}

/// The first round in each order that it can have, with the most hit points and no surprise.
fn starts(encounter: &Encounter) -> Vec<State<'_>> {
    let (mut state, mut outcomes) = (State::new(encounter), Vec::new());
    while let Some(roll) = state.roll().filter(|_| state.phase() <= Phase::Initiative) {
        roll.outcomes(&mut outcomes);
        let after = |&(value, _): &(i16, f64)| {
            let mut after = state.clone();
            after.resolve_unchecked(value, &mut ());
            after
        };
        match roll.purpose() {
            Purpose::Initiative => return outcomes.iter().map(after).collect(),
            _ => state = after(&outcomes[outcomes.len() - 1]),
        }
    }
    Vec::from_iter(state.outcome().is_none().then_some(state))
}

fn steps(most: i16) -> Vec<i16> {
    let count = most.min(MOST_STEPS);
    (1..=count).map(|step| (i32::from(most) * i32::from(step) / i32::from(count)) as i16).collect()
}

fn first_tactic(perfect: &mut Perfect, mut state: State, unit: UnitId) -> Result<Option<Maneuver>, SolveError> {
    let plain = ManeuverSet::of(&[Maneuver::Attack, Maneuver::Move]);
    let (round, mut taken, mut outcomes) = (state.round(), ManeuverSet::NONE, Vec::new());
    while state.round() == round && (taken - plain).is_empty() {
        if let Some(roll) = state.roll() {
            roll.outcomes(&mut outcomes);
            state.resolve_unchecked(outcomes[0].0, &mut ());
        } else if let Some(decision) = state.decision() {
            let mut action = perfect.best(&state)?;
            // A tactic counts only if it is better than going without.
            if !(action.maneuvers() - plain).is_empty() {
                let choices = perfect.solver().choices(&state)?;
                let as_good =
                    choices.iter().filter(|(_, score)| *score > choices[0].1 - TIE).map(|&(action, _)| action);
                let tactics = |action: &Action| (action.maneuvers() - plain).iter().count();
                action = [action].into_iter().chain(as_good).min_by_key(tactics).unwrap_or(action);
            }
            if decision.unit == unit {
                taken |= action.maneuvers();
            }
            state.act_unchecked(action, &mut ());
        } else {
            break;
        }
    }
    Ok((taken - plain).iter().last().or(taken.iter().next()))
}
