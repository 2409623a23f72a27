//! A row for each unit.

use beleaguer_eval::Matchups;
use beleaguer_state::setup::Condition;
use beleaguer_state::{Encounter, Plan, Prompt, SideId, State, UnitId, UnitSet};

use super::columns::columns;
use super::declaration::Declaration;
use super::effects::Sums;
use super::scale::{YES, count, flag, length, points, share, soft, wounds};
use super::tables::Tables;

columns! {
    struct UnitRow {
        present: i8,
        ally: i8,
        foe: i8,
        deciding: i8,
        in_question: i8,
        is_mount: i8,
        mounted: i8,
        flies: i8,
        column: i8,
        row: i8,
        size: i8,
        health: i8,
        hit_points: i8,
        armour: i8,
        speed: i8,
        reach: i8,
        range: i8,
        blows: i8,
        shots: i8,
        magic: i8,
        mends: i8,
        engagers: i8,
        waiting: i8,
        yet_to_strike: i8,
        helpless: i8,
        prone: i8,
        disarmed: i8,
        impaired: i8,
        effect_arms: i8,
        effect_armour: i8,
        declared: Declaration,
        decider: Relation,
    }
}

columns! {
    /// How a unit stands to the one that is deciding.
    struct Relation {
        across: i8,
        down: i8,
        steps: i8,
        reaches: i8,
        is_reached: i8,
        is_dodged: i8,
        deals_by_blows: i8,
        deals_by_shots: i8,
        takes_by_blows: i8,
        takes_by_shots: i8,
    }
}

/// The columns that never change.
pub(super) fn profile(encounter: &Encounter, matchups: &Matchups, flyers: UnitSet, unit: UnitId) -> UnitRow {
    let foes = encounter.foes(unit);
    let usual = |dealt: fn(&Matchups, UnitId, UnitId) -> f32| {
        let total: f32 = foes.iter().map(|foe| dealt(matchups, unit, foe)).sum();
        soft(total / foes.len().max(1) as f32, 4.0)
    };
    UnitRow {
        present: YES,
        is_mount: flag(encounter.is_mount(unit)),
        flies: flag(flyers.contains(unit)),
        blows: usual(Matchups::melee),
        shots: usual(Matchups::ranged),
        ..UnitRow::default()
    }
}

pub(super) fn write(tables: &Tables, state: &State, side: SideId, rows: &mut [UnitRow]) {
    rows.fill(UnitRow::default());
    let (allies, waiting, due) = (state.encounter().members(side), state.waiting(), state.yet_to_strike());
    for unit in state.present() {
        let (footprint, hp) = (state.footprint(unit), f32::from(state.hp(unit)));
        let row = &mut rows[unit.index()];
        *row = UnitRow {
            ally: flag(allies.contains(unit)),
            foe: flag(!allies.contains(unit)),
            mounted: flag(state.is_mounted(unit)),
            column: length(footprint.at.column),
            row: length(footprint.at.row),
            size: count(footprint.size.into()),
            health: share(hp / f32::from(state.max_hp(unit).max(1))),
            hit_points: soft(hp, 15.0),
            armour: length(state.armour_class(unit)),
            speed: length(state.speed(unit)),
            reach: count(state.reach(unit).into()),
            range: length(tables.range(state, unit)),
            magic: soft(tables.matchups.reserve(state, unit), 15.0),
            mends: soft(state.mending(unit), 3.0),
            engagers: count(state.engagers(unit).len()),
            waiting: flag(waiting.contains(unit)),
            yet_to_strike: flag(due.contains(unit)),
            helpless: flag(state.is_down(unit)),
            declared: Declaration::new(tables, unit, state.stance(unit), state.plan(unit)),
            ..tables.units[unit.index()]
        };
        if !state.is_unimpaired(unit) {
            impair(state, unit, row);
        }
    }
    let Some(decision) = state.decision().filter(|it| state.present().contains(it.unit)) else { return };
    rows[decision.unit.index()].deciding = YES;
    if let Some(other) = in_question(decision.prompt, decision.unit).filter(|&it| state.present().contains(it)) {
        rows[other.index()].in_question = YES;
    }
    relate(tables, state, decision.unit, rows);
}

fn impair(state: &State, unit: UnitId, row: &mut UnitRow) {
    let mut sums = Sums::default();
    state.charms_on(unit).for_each(|lasting| sums.add_lasting(lasting, 1.0));
    row.impaired = YES;
    row.prone = flag(state.is(unit, Condition::Prone));
    row.disarmed = flag(state.is(unit, Condition::Disarmed));
    row.effect_arms = points(sums.arms);
    row.effect_armour = points(sums.armour);
}

fn relate(tables: &Tables, state: &State, decider: UnitId, rows: &mut [UnitRow]) {
    let (way, matchups) = (tables.way_of(state, decider), &tables.matchups);
    let (in_reach, engagers) = (state.foes_in_reach(decider), state.engagers(decider));
    let own_hp = f32::from(state.hp(decider).max(1));
    for unit in state.present() {
        let (there, its_hp) = (state.footprint(unit), f32::from(state.hp(unit).max(1)));
        rows[unit.index()].decider = Relation {
            across: length(i16::from(there.at.column) - i16::from(way.from.at.column)),
            down: length(i16::from(there.at.row) - i16::from(way.from.at.row)),
            steps: length(way.to(there).1),
            reaches: flag(in_reach.contains(unit)),
            is_reached: flag(engagers.contains(unit)),
            is_dodged: flag(matches!(state.plan(unit), Some(Plan::Dodge(foe)) if foe == decider)),
            deals_by_blows: wounds(matchups.melee(decider, unit) / its_hp),
            deals_by_shots: wounds(matchups.ranged(decider, unit) / its_hp),
            takes_by_blows: wounds(matchups.melee(unit, decider) / own_hp),
            takes_by_shots: wounds(matchups.ranged(unit, decider) / own_hp),
        };
    }
}

/// The other unit that a prompt is about.
pub(super) fn in_question(prompt: Prompt, decider: UnitId) -> Option<UnitId> {
    use Prompt::*;
    match prompt {
        PartingBlow(other) | Interrupt(other) | Leap(other) | Shove(other) | Follow(other) => Some(other),
        Parry(blow) | Advance(blow) | GiveGround(blow) | Halt(blow, _) | Slip(blow) => {
            Some(if blow.attacker == decider { blow.target } else { blow.attacker })
        }
        _ => None,
    }
}
