//! The choices that tables settle, with no list of candidates and no odds asked of the engine. Most choices are such.
//!
//! A reflex answers only if nothing else on offer could well be better. A rule that the tables do not hold is
//! therefore never passed over: wherever it is on offer, the choice is left to the appraisal.

mod blows;
mod declarations;
mod distance;
mod moves;
mod repertoire;
mod riding;
mod squares;

use beleaguer_eval::Matchups;
use beleaguer_eval::tables::{Army, RESERVE_ROUNDS};
use beleaguer_state::{Action, Decision, Maneuver, ManeuverSet, Paths, Prompt, State, UnitId, UnitSet};

pub(crate) use self::moves::run_for_the_exit;
use self::repertoire::Repertoire;
pub(crate) use self::repertoire::Repertoires;
use crate::tables::Tables;

/// How readily a doubt is left to the appraisal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pace {
    Careful,
    /// Only for magic and for abilities that are data. The built-in maneuvers that seldom pay go unused.
    Hasty,
}

/// One decision, at a glance. Its methods give `None` to leave the choice to the appraisal.
pub(crate) struct Glance<'a, 'e> {
    state: &'a State<'e>,
    tables: &'a Tables,
    matchups: &'a Matchups,
    repertoire: &'a Repertoire,
    unit: UnitId,
    prompt: Prompt,
    offered: ManeuverSet,
    is_careful: bool,
    /// The standing foes.
    foes: UnitSet,
    ours: Army,
    theirs: Army,
    /// The worth of a point of the foes' endurance, and of their offence.
    rates: (f32, f32),
}

impl<'a, 'e> Glance<'a, 'e> {
    /// `None` unless the unit is out to defeat its foes, and has a hope of that.
    #[inline(always)]
    pub fn new(
        state: &'a State<'e>,
        tables: &'a Tables,
        armies: [Army; 2],
        decision: Decision,
        pace: Pace,
    ) -> Option<Self> {
        let (Decision { unit, side, prompt, offered, .. }, [ours, theirs]) = (decision, armies);
        let (matchups, repertoire) = (&tables.matchups, &tables.repertoires.0[unit]);
        let foes = state.encounter().foes(unit) & state.all_standing();
        if !repertoire.fights || tables.hopes.are_lost(state, matchups, side, foes) {
            return None;
        }
        let foes = foes & state.open_to_attack_by(unit);
        let (is_careful, rates) = (pace == Pace::Careful, theirs.rates(1.0));
        Some(Self { state, tables, matchups, repertoire, unit, prompt, offered, is_careful, foes, ours, theirs, rates })
    }

    /// Sets aside its actions that are data, if they gain clearly less than the blows at hand.
    #[inline(always)]
    pub fn weigh_actions(&mut self, their_gain: impl FnOnce() -> f32) {
        let blows = || self.dearest(self.state.foes_in_reach(self.unit) & self.foes).0;
        let has_blows = self.offered.contains(Maneuver::Attack);
        if self.offered.intersects(self.repertoire.actions)
            && their_gain() <= if has_blows { 0.7 * blows() } else { 0.0 }
        {
            self.offered = self.offered - self.repertoire.actions;
        }
    }

    #[inline(always)]
    pub fn reflex(&self, paths: &mut Paths) -> Option<Action> {
        match self.prompt {
            Prompt::Declare => self.declare(),
            Prompt::Move | Prompt::Turn => self.take_turn(paths),
            Prompt::Melee if self.offers_only(self.repertoire.in_melee | self.trifles()) => Some(self.best_blow()?.0),
            // The attacker follows, so the step would leave it among the same foes.
            Prompt::Slip(blow) if (self.state.engagers(self.unit) - blow.attacker).is_empty() => {
                (!self.is_near_an_edge()).then_some(Action::Done)
            }
            _ => None,
        }
    }

    /// Whether nothing is on offer but these, and switches to weapons that are no better.
    #[inline(always)]
    fn offers_only(&self, known: ManeuverSet) -> bool {
        let (state, unit) = (self.state, self.unit);
        let others = self.offered - known;
        others.is_empty()
            || others == Maneuver::SwitchWeapon.into()
                && state.spares(unit).all(|it| self.tables.spares.is_idle(state, unit, it))
    }

    /// The maneuvers that are not worth a thought just now.
    #[inline(always)]
    fn trifles(&self) -> ManeuverSet {
        let has_a_blow = self.offered.contains(Maneuver::Attack);
        let needs_cover = self.is_careful && !has_a_blow && !(self.foes & self.tables.around.shooters).is_empty();
        let may_save_a_life = self.is_careful && (!has_a_blow || self.repertoire.is_prudent);
        let kicks = if needs_cover { ManeuverSet::NONE } else { Maneuver::KickTable.into() };
        if may_save_a_life { kicks } else { kicks.with(Maneuver::Stabilize) }
    }

    #[inline(always)]
    fn is_near_an_edge(&self) -> bool {
        !self.tables.edges.is_empty() && self.tables.ground.is_uneven(self.state.footprint(self.unit).at)
    }

    /// Whether no ally keeps a foe where it is.
    #[inline(always)]
    fn is_free(&self, foe: UnitId) -> bool {
        (self.state.engagers(foe) - self.unit).is_empty()
    }

    /// The hit points that some foes beside it would take from it in a round.
    #[inline(always)]
    fn taken_from(&self, foes: UnitSet) -> f32 {
        foes.iter().map(|foe| self.matchups.melee(foe, self.unit) * if self.is_free(foe) { 1.0 } else { 0.4 }).sum()
    }

    /// What a hit point of a foe is worth.
    #[inline(always)]
    fn price(&self, foe: UnitId) -> f32 {
        self.price_at(foe, self.rates)
    }

    #[inline(always)]
    fn own_price(&self) -> f32 {
        self.price_at(self.unit, self.own_rates())
    }

    #[inline(always)]
    fn own_rates(&self) -> (f32, f32) {
        self.ours.rates(self.ours.caution(self.theirs))
    }

    #[inline(always)]
    fn price_at(&self, unit: UnitId, (endurance, offence): (f32, f32)) -> f32 {
        let menace = self.matchups.offence(unit) + self.reserve(unit) * (1.0 / RESERVE_ROUNDS);
        self.matchups.toughness(unit) * endurance + menace * offence / (f32::from(self.state.hp(unit)) + 1.5)
    }

    #[inline(always)]
    fn reserve(&self, unit: UnitId) -> f32 {
        if self.tables.repertoires.0[unit].has_magic { self.matchups.reserve(self.state, unit) } else { 0.0 }
    }
}
