//! Setting a position up by hand, to match a real table.

use beleaguer_state::setup::{Class, Condition, Power};
use beleaguer_state::{Encounter, Fate, Maneuver, Now, Plan, Square, State, UnitId, UnitNow};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::clock;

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
    /// Of several units at once, which may take each other's squares.
    #[serde(skip)]
    Moves(Vec<(UnitId, [u8; 2])>),
    /// It has so many rounds to live, or with none is stable.
    Dying {
        unit: usize,
        rounds: Option<u8>,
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

/// Whether it is dying at 0 hit points, and not dead.
fn may_linger(encounter: &Encounter, unit: UnitId) -> bool {
    encounter.rule_set().dying && encounter.creature(unit).class != Class::Monster && !encounter.is_mount(unit)
}

/// The position that `now` gives. A unit that was in the midst of its turn, and can no longer be, is let off it.
pub(super) fn settled<'e>(encounter: &'e Encounter, now: &mut Now) -> Result<State<'e>, String> {
    let position = State::at(encounter, now).or_else(|cause| {
        let mut without = now.clone();
        without.acting = None;
        without.acted = without.acted.filter(|unit| now.units.get(&unit).is_none_or(|it| it.fate.is_none()));
        State::at(encounter, &without).inspect(|_| *now = without.clone()).map_err(|_| cause)
    });
    position.map_err(|cause| cause.to_string().replace('`', ""))
}

/// For each unit: those conditions, the powers that it must declare, and the one that it has.
pub(crate) fn switches(state: &State) -> Vec<Value> {
    let (encounter, now) = (state.encounter(), state.roughly_now());
    let of_unit = |unit| {
        let is_declared = |power: &Power| encounter.is_phased() && Maneuver::using(power.source) == Maneuver::Cast;
        let spells = encounter.creature(unit).powers.iter().enumerate().filter(|(_, power)| is_declared(power));
        json!({
            "conditions": conditions(encounter, unit).map(Condition::name).collect::<Vec<_>>(),
            "may_linger": may_linger(encounter, unit),
            "dying": now.units.get(&unit).and_then(|it| it.dying),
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
            Self::Moves(ref moves) => {
                for &(unit, [column, row]) in moves {
                    now.units.entry(encounter.rider_of(unit)).or_default().at = Some(Square::new(column, row));
                }
            }
            Self::Hp { unit, hp } => {
                let (unit, name) = (known(unit)?, &encounter.creature(known(unit)?).name);
                if state.present().contains(unit) && hp > state.max_hp(unit) {
                    return Err(format!("{name} has at most {} hit points. Raise that first", state.max_hp(unit)));
                }
                set_hp(now, encounter, unit, hp);
            }
            Self::Dying { unit, rounds } => {
                let unit = known(unit)?;
                if !state.present().contains(unit) {
                    set_hp(now, encounter, unit, 1);
                }
                let it = now.units.entry(unit).or_default();
                (it.hp, it.dying) = (Some(0), rounds);
                set_condition(it, state, unit, Condition::Stable, rounds.is_none());
            }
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
                clock::set(now, state, round, side, begins_round);
            }
        }
        Ok(())
    }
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
