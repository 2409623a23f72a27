//! Setting a position up by hand, to match a real table.

use beleaguer_state::setup::{Condition, Power};
use beleaguer_state::{Encounter, Fate, Maneuver, Now, Plan, Square, State, UnitId, UnitNow, UnitSet};
use serde::Deserialize;
use serde_json::{Value, json};

const SQUARES_TRIED: usize = 400;

/// One change. Each leaves a position that the engine then checks as a whole.
#[derive(Debug, Deserialize)]
#[serde(tag = "set", rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum Edit {
    At {
        unit: usize,
        at: [u8; 2],
    },
    Hp {
        unit: usize,
        hp: i16,
    },
    MaxHp {
        unit: usize,
        hp: i16,
    },
    /// Hit points bring it back.
    Fled {
        unit: usize,
    },
    /// The spell that it has declared in this round, if any.
    Casting {
        unit: usize,
        power: Option<u8>,
    },
    Condition {
        unit: usize,
        condition: String,
        holds: bool,
    },
    UsesLeft {
        unit: usize,
        power: u8,
        left: u8,
    },
    /// A side is about to begin the round, or else its own turn.
    Clock {
        round: u16,
        side: usize,
        begins_round: bool,
    },
}

/// The conditions that can be switched on and off for a unit.
fn conditions(encounter: &Encounter, unit: UnitId) -> impl Iterator<Item = Condition> {
    Condition::ALL.iter().copied().filter(move |&condition| match condition {
        Condition::Prone => true,
        Condition::Disarmed => encounter.creature(unit).attacks.iter().any(|weapon| !weapon.natural),
        _ => encounter.effects_in_play().any(|effect| effect.condition == Some(condition)),
    })
}

/// For each unit: those conditions, the powers that it must declare, and the one that it has.
pub(crate) fn switches(state: &State) -> Vec<Value> {
    let encounter = state.encounter();
    let of_unit = |unit| {
        let is_declared = |power: &Power| encounter.is_phased() && Maneuver::using(power.source) == Maneuver::Cast;
        let spells = encounter.creature(unit).powers.iter().enumerate().filter(|(_, power)| is_declared(power));
        json!({
            "conditions": conditions(encounter, unit).map(Condition::name).collect::<Vec<_>>(),
            "spells": spells.map(|(at, _)| at).collect::<Vec<_>>(),
            "casting": if let Some(Plan::Cast(power)) = state.plan(unit) { Some(power) } else { None },
        })
    };
    encounter.units().map(of_unit).collect()
}

impl Edit {
    /// `state` is the position that `now` gives.
    pub fn apply(&self, now: &mut Now, state: &State) -> Result<(), String> {
        let encounter = state.encounter();
        let known = |unit: usize| encounter.units().nth(unit).ok_or("there is no such unit");
        match *self {
            Self::At { unit, at: [column, row] } => {
                now.units.entry(encounter.rider_of(known(unit)?)).or_default().at = Some(Square::new(column, row));
            }
            Self::Hp { unit, hp } => set_hp(now, encounter, known(unit)?, hp),
            Self::MaxHp { unit, hp } => {
                let it = now.units.entry(known(unit)?).or_default();
                (it.max_hp, it.hp) = (Some(hp), it.hp.map(|left| left.min(hp)));
            }
            Self::Fled { unit } => now.units.entry(known(unit)?).or_default().fate = Some(Fate::Fled),
            Self::Casting { unit, power } => now.units.entry(known(unit)?).or_default().plan = power.map(Plan::Cast),
            Self::Condition { unit, ref condition, holds } => {
                let possible = conditions(encounter, known(unit)?).find(|it| it.name() == condition);
                set_condition(
                    now.units.entry(known(unit)?).or_default(),
                    state,
                    known(unit)?,
                    possible.ok_or("there is no such condition here")?,
                    holds,
                );
            }
            Self::UsesLeft { unit, power, left } => {
                let all = encounter
                    .creature(known(unit)?)
                    .powers
                    .get(usize::from(power))
                    .ok_or("there is no such power")?
                    .uses;
                now.units.entry(known(unit)?).or_default().used.insert(power, all.saturating_sub(left));
            }
            Self::Clock { round, side, begins_round } => {
                let side = encounter.sides().nth(side).ok_or("there is no such side")?;
                now.order = std::iter::once(side).chain(encounter.sides().filter(|&other| other != side)).collect();
                // A side that is not the first to act is taken to be the last.
                now.order.rotate_left(usize::from(!begins_round));
                (now.round, now.turn) = (round, (!begins_round).then_some(side));
                (now.phase, now.acting, now.acted, now.morale_checked) = (None, None, UnitSet::NONE, None);
                now.units.values_mut().for_each(forget_the_round);
            }
        }
        Ok(())
    }
}

fn forget_the_round(it: &mut UnitNow) {
    use beleaguer_state::Mark::{FailedToTurn, ShieldBroken};
    (it.stance, it.plan, it.attacks_made, it.marked_foes) = (None, None, 0, UnitSet::NONE);
    it.marks.iter_mut().for_each(|marks| marks.retain(|mark| matches!(mark, ShieldBroken | FailedToTurn)));
    it.marks.take_if(|marks| marks.is_empty());
}

/// A unit that comes back does so on the free square that is nearest to where it was.
fn set_hp(now: &mut Now, encounter: &Encounter, unit: UnitId, hp: i16) {
    let it = now.units.entry(unit).or_default();
    (it.hp, it.fate, it.dying) = (Some(hp), None, None);
    it.max_hp = it.max_hp.map(|most| most.max(hp));
    it.conditions.iter_mut().for_each(|all| all.retain(|&condition| condition != Condition::Stable));
    let was_at = it.at.unwrap_or(encounter.creature(unit).at);
    if encounter.is_mount(unit) || State::at(encounter, now).is_ok() {
        return;
    }
    let mut squares = Vec::from_iter(encounter.map().squares());
    squares.sort_by_key(|at| at.distance(was_at));
    for at in squares.into_iter().take(SQUARES_TRIED) {
        now.units.entry(unit).or_default().at = Some(at);
        if State::at(encounter, now).is_ok() {
            break;
        }
    }
}

fn set_condition(it: &mut UnitNow, state: &State, unit: UnitId, condition: Condition, holds: bool) {
    let listed = it.conditions.get_or_insert_with(Vec::new);
    listed.retain(|&other| other != condition);
    listed.extend(holds.then_some(condition));
    if !holds {
        let gives_it =
            |name: &str| state.charms_on(unit).any(|effect| effect.name == name && effect.condition == Some(condition));
        it.effects.retain(|effect| !gives_it(&effect.name));
        if condition == Condition::Disarmed {
            (it.dropped, it.drawn) = (Vec::new(), None);
        }
    }
}
