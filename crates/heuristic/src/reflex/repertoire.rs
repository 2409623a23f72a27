//! Which of a unit's maneuvers each reflex can answer for.

use beleaguer_rules::Use;
use beleaguer_state::setup::Goal;
use beleaguer_state::{Maneuver as M, ManeuverSet, PerUnit, State, UnitId};

use crate::blow_table::BlowTable;
use beleaguer_eval::tables::{Shape, Shapes};

#[derive(Clone, Debug)]
pub(crate) struct Repertoires(pub(super) Box<PerUnit<Repertoire>>);

#[derive(Clone, Debug, Default)]
pub(super) struct Repertoire {
    /// It has plain blows, its side plays only to defeat its foes, and the wounds that it deals and takes stay open.
    pub fights: bool,
    pub is_prudent: bool,
    pub has_magic: bool,
    pub shoots: bool,
    /// Its actions that are data.
    pub actions: ManeuverSet,
    pub in_melee: ManeuverSet,
    pub in_a_turn: ManeuverSet,
    pub declared: ManeuverSet,
    /// Its stances that are no more than fixed bonuses.
    pub stances: Vec<Shape>,
    /// Its declared attacks that wait for the late step.
    pub late: ManeuverSet,
    /// The declarations that give up its blows for a guard.
    pub guards: ManeuverSet,
    /// Those that only a move can make of use.
    pub at_a_distance: ManeuverSet,
}

impl Repertoires {
    pub fn new(start: &State, shapes: &Shapes, blows: &BlowTable) -> Self {
        let encounter = start.encounter();
        let mut all = Box::new(PerUnit::new(encounter.units().len(), Repertoire::default));
        encounter.units().for_each(|unit| all[unit] = Repertoire::new(start, unit, shapes, blows));
        Self(all)
    }
}

impl Repertoire {
    fn new(start: &State, unit: UnitId, shapes: &Shapes, blows: &BlowTable) -> Self {
        let encounter = start.encounter();
        let side = encounter.side(encounter.side_of(unit));
        let stances = shapes.those(unit, |it| it.usage == Use::Stance && it.is_flat());
        let attacks = shapes.those(unit, |it| it.usage.is_attack()) & blows.ways(unit);
        let guards = shapes.those(unit, |it| it.bars_melee && it.only_guards && !it.meets_steps);
        let is_for_charges = |it: Shape| shapes.heeds_charges(unit, Some(it.maneuver)) && it.to_hit == 0;
        let at_a_distance = shapes.those(unit, |it| {
            (it.meets_steps || is_for_charges(it)) && it.armour == 0 && !it.changes_guard && !it.opens
        });
        let in_melee = (blows.ways(unit) - attacks) | ManeuverSet::of(&[M::Attack, M::MultiAttack]);
        let moves = ManeuverSet::of(&[M::Move, M::Run, M::Misstep, M::Pass, M::Disengage, M::Fire, M::Throw]);
        let built_in = ManeuverSet::of(&[M::Disengage, M::Withdraw, M::Retreat, M::Beleaguer, M::Parry, M::Dodge]);
        Self {
            fights: encounter.maneuvers(unit).contains(M::Attack)
                && side.goal == Goal::Defeat
                && side.survival == 0.0
                && (encounter.foes(unit) | unit).iter().all(|foe| start.mending(foe) == 0.0),
            is_prudent: encounter.survival(unit) > 0.0,
            has_magic: !encounter.creature(unit).powers.is_empty(),
            shoots: encounter.maneuvers(unit).intersects(ManeuverSet::of(&[M::Fire, M::Throw])),
            actions: encounter
                .abilities(unit)
                .filter(|(_, it)| matches!(it.usage, Use::Action { .. }))
                .map(|it| it.0)
                .collect(),
            in_melee,
            in_a_turn: in_melee | moves | guards,
            declared: built_in | stances | attacks | guards,
            stances: stances.iter().filter_map(|it| shapes.get(unit, it).copied()).collect(),
            late: shapes.those(unit, |it| it.usage == Use::DeclaredAttack { late: true }),
            guards,
            at_a_distance,
        }
    }
}
