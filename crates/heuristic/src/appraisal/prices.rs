//! What a hit point and a unit are worth, by Lanchester's square law.

use std::cell::Cell;

use beleaguer_eval::Matchups;
use beleaguer_eval::tables::{Army, RESERVE_ROUNDS};
use beleaguer_state::setup::{Condition, Goal};
use beleaguer_state::{Action, Blow, Decision, Encounter, Forecast, Offer, State, UnitId, UnitSet};

use super::{NUDGE, Visit};
use crate::tables::Tables;

/// A side that only defends lasts this many times as long.
const DUG_IN: f32 = 2.0;

/// One decision, as the deciding side sees it.
pub(super) struct View<'a, 'e> {
    pub state: &'a State<'e>,
    pub encounter: &'e Encounter,
    pub tables: &'a Tables,
    pub matchups: &'a Matchups,
    pub decision: Decision,
    pub unit: UnitId,
    /// The standing units of each camp.
    pub allies: UnitSet,
    pub foes: UnitSet,
    pub thorough: bool,
    /// The side plays for time.
    pub holds_out: bool,
    /// Nothing that the side has can harm any foe.
    pub is_lost: bool,
    /// The unit wants to get away: its side is lost, or it has no more of its hit points left than its `survival`.
    pub flees: bool,
    /// The worth of a point of each camp's endurance, and of its offence: first the allies', then the foes'.
    rates: [(f32, f32); 2],
    /// How many allies are standing.
    pub friends: f32,
    /// Each declaration is weighed against the same plain blow.
    pub last_blow: Cell<Option<(Blow, f32)>>,
    /// The gain of the best plain attack that has been weighed, and of the best round of blows by the tables.
    pub best_plain: Cell<f32>,
    pub best_table: Cell<f32>,
}

impl<'a, 'e> View<'a, 'e> {
    #[inline(always)]
    pub fn new(
        state: &'a State<'e>,
        tables: &'a Tables,
        [ours, theirs]: [Army; 2],
        decision: Decision,
        thorough: bool,
    ) -> Self {
        let (encounter, matchups, unit) = (state.encounter(), &tables.matchups, decision.unit);
        let (allies, foes) = (state.standing(decision.side), encounter.foes(unit) & state.all_standing());
        // Defeating the foes also wins, so it digs in only if that can last until the end.
        let holds_out = encounter.side(decision.side).goal == Goal::Survive
            && f32::from(encounter.setup().max_rounds - state.round()) * theirs.offence < DUG_IN * ours.endurance;
        let survival = encounter.side(decision.side).survival as f32;
        let caution = if holds_out { 2.5 } else { ours.caution(theirs) } + 2.0 * survival;
        let flees = survival > 0.0 && f32::from(state.hp(unit)) <= survival * f32::from(state.max_hp(unit));
        let is_lost = tables.hopes.are_lost(state, matchups, decision.side, foes);
        let flees = flees || is_lost;
        let rates = [ours.rates(caution), theirs.rates(1.0)];
        Self {
            state,
            encounter,
            tables,
            matchups,
            decision,
            unit,
            allies,
            foes: foes & state.open_to_attack_by(unit),
            is_lost,
            thorough,
            holds_out,
            flees,
            rates,
            friends: ours.units,
            last_blow: Cell::new(None),
            best_plain: Cell::new(0.0),
            best_table: Cell::new(0.0),
        }
    }

    #[inline(always)]
    fn rates(&self, unit: UnitId) -> (f32, f32) {
        self.rates[usize::from(self.encounter.side_of(unit) != self.decision.side)]
    }

    /// What a unit's attacks are worth, for as long as it lives.
    #[inline(always)]
    pub fn menace(&self, unit: UnitId) -> f32 {
        let reserve = self.reserve(unit);
        let share = if self.state.able().contains(self.encounter.rider_of(unit)) { 1.0 } else { 0.3 };
        (self.matchups.offence(unit) + reserve * (1.0 / RESERVE_ROUNDS)) * self.rates(unit).1 * share
    }

    #[inline(always)]
    pub fn reserve(&self, unit: UnitId) -> f32 {
        if self.tables.around.casters.contains(unit) { self.matchups.reserve(self.state, unit) } else { 0.0 }
    }

    /// The part of that which its blows and shots are.
    pub fn blows_worth(&self, unit: UnitId) -> f32 {
        self.matchups.offence(unit) * self.rates(unit).1
    }

    /// What a whole unit is worth, as it is now.
    #[inline]
    pub fn worth(&self, unit: UnitId) -> f32 {
        self.flesh(unit) * (f32::from(self.state.hp(unit)) + 1.5) + self.menace(unit)
    }

    /// What one of a unit's hit points adds to its side's endurance.
    #[inline(always)]
    pub fn flesh(&self, unit: UnitId) -> f32 {
        if self.encounter.is_mount(unit) {
            0.1 * self.rates(unit).0
        } else {
            self.matchups.toughness(unit) * self.rates(unit).0
        }
    }

    /// What one of a unit's hit points is worth in all.
    #[inline]
    pub fn price(&self, unit: UnitId) -> f32 {
        self.worth(unit) / (f32::from(self.state.hp(unit)) + 1.5)
    }

    /// What one hit point of a usual ally is worth.
    pub fn ally_price(&self) -> f32 {
        2.0 * self.rates[0].0
    }

    /// What one hit point of a usual foe is worth.
    pub fn foe_price(&self) -> f32 {
        2.0 * self.rates[1].0
    }

    /// What it is worth to take so many hit points from a unit, and to have this chance of felling it.
    pub fn harm(&self, unit: UnitId, damage: f32, fells: f32) -> f32 {
        let state = self.state;
        if state.is_down(unit) {
            // It is out of the fight already, unless a blow wakes it.
            let wakes = if state.is(unit, Condition::Asleep) { (1.0 - fells) * damage.min(1.0) } else { 0.0 };
            let will_rise = state.is(unit, Condition::Unconscious) && state.mending(unit) > 0.0;
            return (if will_rise { 0.6 } else { 0.05 } * fells - wakes) * (self.worth(unit) + self.menace(unit));
        }
        let share = damage / f32::from(state.hp(unit).max(1));
        if state.is(unit, Condition::Charmed) {
            // While it is charmed it is of more use to its foes than to its own side.
            return -0.2 * self.worth(unit) * share.min(1.0);
        }
        self.worth(unit) * (0.5 * share.min(1.0) + 0.6 * fells)
    }

    /// What an attack with these odds is worth.
    pub fn gain(&self, target: UnitId, forecast: Forecast) -> f32 {
        let wasted = (forecast.damage - forecast.hit * f32::from(self.state.hp(target))).max(0.0);
        let harm = self.harm(target, forecast.damage - wasted + forecast.scars, forecast.kill);
        harm + forecast.disable * (self.worth(target) - harm / forecast.hit.max(0.01)).max(0.0)
    }

    /// Visits the actions of an offer that is not a move, with `base` added to their gains.
    pub fn offer(&self, offer: Offer, base: f32, visit: Visit) {
        match offer {
            Offer::Aims(action) => self.aims(action, &mut |action, gain| visit(action, base + gain)),
            Offer::One(action) => visit(action, base + self.action(action)),
            Offer::Targets(action, targets) => {
                for target in self.worth_a_look(action, targets) {
                    visit(action.on(target), base + self.action(action.on(target)));
                }
            }
            Offer::Moves(_) => {}
        }
    }

    fn action(&self, action: Action) -> f32 {
        match action {
            Action::Done => 0.0,
            Action::Throw { .. } | Action::Fire { .. } => self.attack(action) - self.magic_forgone(),
            Action::Strike { .. } | Action::Shoot { .. } | Action::Beleaguer(_) => self.attack(action),
            Action::Use { power, effect, aim, .. } => self.power(power, effect, aim),
            Action::TurnUndead => self.turning() - self.melee_forgone(),
            Action::Activate(unit) => self.readiness(unit),
            Action::Perform { maneuver, .. } if self.tables.shapes.is_free(self.unit, maneuver) => {
                beside_the_rest(self.foreseen(action) - NUDGE)
            }
            Action::Perform { .. } | Action::React(_) => self.foreseen(action) - NUDGE,
            Action::KickTable(table) => self.table(table),
            Action::Stabilize(ally) => self.stabilizing(ally),
            _ => self.reaction(action),
        }
    }
}

/// What rules nothing else out comes first, if it gains anything.
pub(super) fn beside_the_rest(gain: f32) -> f32 {
    if gain > 0.0 { gain + 1.0 } else { gain }
}
