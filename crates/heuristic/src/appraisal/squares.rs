//! What it is worth to stand on a square.

use std::cell::{Cell, OnceCell, Ref, RefCell};

use arrayvec::ArrayVec;
use beleaguer_eval::tables::nearest_few;
use beleaguer_state::setup::{Goal, limits};
use beleaguer_state::{Blow, Flanks, Gait, Landing, Maneuver, Plan, Prompt, Square, Style, UnitId, UnitSet};

use super::dangers::Peril;
use super::lives::{Hunters, Ward};
use super::prices::View;
use crate::wariness::{PATIENT_ROUNDS, is_a_caster, is_an_archer};

/// One that is too frail for melee likes to have so many squares between itself and any foe.
const SAFE_ROOM: u8 = 10;
/// A charge adds at most this share to a round of blows.
pub(super) const MOST_FOR_A_CHARGE: f32 = 0.3;
/// The share of its next spell that a caster loses by walking into melee.
const SPOILED: f32 = 0.5;
const PREY: usize = 4;

/// What is the same for every square of one decision.
pub(super) struct Footing {
    pub start: Square,
    /// Its melee blows, and its missiles, are still to come this round.
    pub strikes: bool,
    pub shoots: bool,
    /// In a faction's turn it has begun its routine, and a move would give up the rest.
    is_committed: bool,
    /// It would rather keep its distance: an archer or a caster.
    pub shy: bool,
    /// It is a caster, out of melee, in a game in which a blow spoils a spell; and what its best spell would gain.
    guards_spells: bool,
    spell: OnceCell<f32>,
    /// It leaves the melee to sturdier allies.
    pub frail: bool,
    /// It will stand off, rather than walk into a charge.
    pub patient: bool,
    /// What its weapon does, as a share of what it could do by switching first.
    pub armed: f32,
    pub nearest: Option<UnitId>,
    /// What its blows are multiplied by after a charge.
    charge: OnceCell<f32>,
    pub ward: Option<Ward>,
    pub hunters: OnceCell<Hunters>,
    pub engagers: UnitSet,
    /// These two are filled in place when they are first needed, since they are too large to move about.
    peril: RefCell<Peril>,
    marks: RefCell<Marks>,
    /// The same few foes are looked at from square after square.
    prey: [Cell<Option<Prey>>; PREY],
    /// The most that any action has gained so far.
    pub best: Cell<f32>,
    /// A square whose attack gains less than this cannot be the best, whatever its danger.
    pub to_beat: Cell<f32>,
}

/// What a shot at each foe gains, best first, since it is slow to tell whether one is in sight.
#[derive(Default)]
struct Marks {
    range: u16,
    foes: ArrayVec<(UnitId, f32), { limits::UNITS }>,
}

/// What blows on a foe gain, from any square.
#[derive(Clone, Copy)]
pub(super) struct Prey {
    foe: UnitId,
    pub round: f32,
    per_point: f32,
    /// What those are multiplied by, for the allies that are on it and for what it has declared.
    pub appeal: f32,
    pub flanks: Flanks,
}

impl View<'_, '_> {
    #[inline(always)]
    pub fn footing(&self) -> Footing {
        let (state, unit, matchups) = (self.state, self.unit, self.matchups);
        let nearest = state.nearest(unit, self.foes);
        let has_missiles = self.tables.around.shooters.contains(unit);
        let archer = has_missiles && nearest.is_some_and(|foe| is_an_archer(state, matchups, unit, foe));
        let caster =
            self.friends > 1.0 && self.tables.around.casters.contains(unit) && is_a_caster(state, matchups, unit);
        let shots = |from: UnitSet, at: Option<UnitId>| {
            (from & self.tables.around.shooters).iter().filter_map(|it| Some(matchups.ranged(it, at?))).sum::<f32>()
        };
        let outshot = || shots(self.foes, Some(unit)) > 0.95 * shots(self.allies, nearest);
        let frail = self.is_too_frail(unit);
        let unjoined = || (self.foes & state.able() & state.perhaps_in_melee()).iter().all(|foe| self.is_free(foe));
        Footing {
            start: state.footprint(unit).at,
            strikes: !frail && state.may_strike(unit) && state.blows_left(unit).next().is_some(),
            shoots: has_missiles && state.is_fresh(unit) && self.has_shots(),
            is_committed: self.decision.prompt == Prompt::Turn && state.attacks_made(unit) > 0,
            shy: archer || caster || frail || self.flees,
            guards_spells: caster && self.encounter.is_phased() && state.engagers(unit).is_empty(),
            spell: OnceCell::new(),
            frail,
            armed: if self.decision.offered.contains(Maneuver::SwitchWeapon) { self.share_in_hand() } else { 1.0 },
            nearest,
            charge: OnceCell::new(),
            hunters: OnceCell::new(),
            ward: if frail { None } else { self.ward() },
            patient: self.holds_out || state.round() <= PATIENT_ROUNDS && unjoined() && !outshot(),
            engagers: state.engagers(unit),
            peril: RefCell::default(),
            marks: RefCell::default(),
            prey: Default::default(),
            best: Cell::new(f32::MIN),
            to_beat: Cell::new(f32::MIN),
        }
    }

    /// Whether nobody but the deciding unit keeps a foe where it is.
    #[inline]
    pub fn is_free(&self, foe: UnitId) -> bool {
        (self.state.engagers(foe) - self.unit).is_empty()
    }

    #[inline]
    fn peril_in<'f>(&self, footing: &'f Footing) -> Ref<'f, Peril> {
        if !footing.peril.borrow().is_known() {
            let near = if !self.thorough { nearest_few(self.state, self.unit, self.foes) } else { self.foes };
            let free = (near & self.state.able()).filter(|foe| self.is_free(foe));
            self.weigh_peril(free, &mut footing.peril.borrow_mut());
        }
        footing.peril.borrow()
    }

    /// The gain of ending a move here: the attack that it allows, less the danger. Also that attack alone.
    pub fn square(&self, footing: &Footing, gait: Gait, at: Square) -> (f32, f32) {
        let engagers = self.state.engagers_at(self.unit, at);
        self.standing(footing, gait, at, engagers, self.attack_from(footing, gait, at, engagers, true))
    }

    #[inline]
    pub fn attack_from(&self, footing: &Footing, gait: Gait, at: Square, engagers: UnitSet, may_shoot: bool) -> f32 {
        let attacks = matches!(gait, Gait::Walk | Gait::Pass) && (at == footing.start || !footing.is_committed);
        let mut attack = if attacks && footing.strikes { footing.armed * self.blows_from(footing, at) } else { 0.0 };
        if attacks && may_shoot && footing.shoots && (engagers.is_empty() || !self.encounter.is_phased()) {
            attack = attack.max(self.shot_from(footing, at));
        }
        attack
    }

    /// The same as [`Self::square`], once the attack is known.
    pub fn standing(&self, footing: &Footing, gait: Gait, at: Square, engagers: UnitSet, attack: f32) -> (f32, f32) {
        let danger =
            || self.danger_from(&self.peril_in(footing), engagers, at) + self.toll(footing, gait, at, engagers);
        let room = || self.foes.iter().map(|foe| self.state.footprint(foe).distance(at.into())).min().unwrap_or(0);
        if self.flees {
            return (0.2 * attack - danger() + 0.002 * f32::from(room()) + self.homeward(self.unit, at), 0.2 * attack);
        }
        if footing.frail {
            let safety = 0.03 * self.worth(self.unit) * f32::from(room().min(SAFE_ROOM));
            if attack + safety < footing.to_beat.get() {
                return (f32::MIN, attack);
            }
            // No throw is worth a step nearer to a foe that can come.
            let dread = self.dread(footing, at);
            let attack = if dread > 0.0 { 0.05 * attack } else { attack };
            return (attack - 2.0 * danger() - dread + safety + self.homeward(self.unit, at), attack);
        }
        let guarding =
            footing.ward.as_ref().map_or(0.0, |ward| ward.guarded_from(self.state.footprint(self.unit).moved_to(at)));
        if attack + guarding < footing.to_beat.get() {
            return (f32::MIN, attack);
        }
        let cost = match (footing.shy || footing.patient, attack > 0.0) {
            (true, true) => 0.3 * danger(),
            (true, false) => 0.75 * danger(),
            (false, true) => (0.25 * danger()).min(0.8 * attack),
            // Having struck, it has no reason to give ground, but may as well take the safer square.
            (false, false) if !footing.engagers.is_empty() => 0.2 * danger(),
            (false, false) => 0.0,
        };
        let risks_a_spell = footing.guards_spells && !engagers.is_empty();
        let spoiled = if risks_a_spell { SPOILED * footing.spell.get_or_init(|| self.spell_at_risk()) } else { 0.0 };
        (attack - cost - spoiled + guarding + self.homeward(self.unit, at), attack)
    }

    /// The best round of blows from a square.
    fn blows_from(&self, footing: &Footing, at: Square) -> f32 {
        let (state, unit) = (self.state, self.unit);
        let run_up = u16::from(footing.start.distance(at)) >= self.encounter.charge_squares();
        let charge = || footing.nearest.filter(|&foe| self.may_charge(foe)).map_or(1.0, |foe| self.charge(foe));
        let gain = |foe: UnitId| {
            let prey = self.prey(footing, foe);
            let flank = if prey.flanks.are_held_from(state.footprint(unit).moved_to(at)) {
                self.encounter.tuning().flanking.to_hit
            } else {
                0
            };
            // A flank serves the ally across from it as well.
            let points = 2.5 * f32::from(flank) + 4.0 * f32::from(state.has_high_ground(unit, at, foe));
            let gain =
                prey.round * if run_up { *footing.charge.get_or_init(charge) } else { 1.0 } + points * prey.per_point;
            gain * prey.appeal + self.edge_push(at, foe)
        };
        (self.foes & state.foes_in_reach_from(unit, at)).iter().map(gain).fold(0.0, f32::max)
    }

    #[inline]
    pub fn prey(&self, footing: &Footing, foe: UnitId) -> Prey {
        let slot = &footing.prey[foe.index() % PREY];
        let prey = slot.get().filter(|it| it.foe == foe).unwrap_or_else(|| self.size_up(foe));
        slot.set(Some(prey));
        prey
    }

    #[inline(never)]
    fn size_up(&self, foe: UnitId) -> Prey {
        let (state, unit) = (self.state, self.unit);
        let beset = (state.foes_in_reach(foe) & self.allies) - unit;
        let band = beset.filter(|ally| state.plan(ally) == Some(Plan::Beleaguer)).len();
        let banding = if state.plan(unit) == Some(Plan::Beleaguer) { 0.5 * band as f32 } else { 0.0 };
        let appeal = 1.0 + 0.06 * beset.len().min(2) as f32 + banding;
        Prey {
            foe,
            round: self.round_on(foe),
            flanks: state.flanks_of(unit, foe),
            per_point: self.matchups.per_point(unit, foe) * self.price(foe),
            appeal: if self.only_guards(foe) { 0.45 * appeal } else { appeal },
        }
    }

    /// Whether a foe has given its round to keeping the deciding unit's blows off.
    #[inline]
    fn only_guards(&self, foe: UnitId) -> bool {
        match self.state.plan(foe) {
            Some(Plan::Ability(maneuver)) => {
                self.tables.shapes.get(foe, maneuver).is_some_and(|shape| shape.bars_melee)
            }
            plan => plan == Some(Plan::Dodge(self.unit)),
        }
    }

    #[inline]
    pub fn may_charge(&self, foe: UnitId) -> bool {
        let range = self.state.movement_left() + u16::from(self.state.reach(self.unit));
        self.encounter.heeds_charges(self.unit) && u16::from(self.state.distance(self.unit, foe)) <= range
    }

    /// What a round of blows is worth after a charge at this foe, as a share of what it is worth without.
    fn charge(&self, foe: UnitId) -> f32 {
        let state = self.state;
        let Some(blow) = state.routine(self.unit).next().map(|weapon| Blow::new(self.unit, weapon, foe, Style::Plain))
        else {
            return 1.0;
        };
        let best = |blow| {
            let ways =
                state.ways_to_strike(blow).filter(|way| self.tables.shapes.heeds_charges(self.unit, way.maneuver));
            ways.chain([blow]).map(|it| state.forecast(it, 0).damage).fold(1e-6, f32::max)
        };
        1.0 + (0.4 * (best(blow.charging()) / best(blow) - 1.0)).clamp(0.0, MOST_FOR_A_CHARGE)
    }

    fn has(&self, maneuver: Maneuver) -> bool {
        self.encounter.maneuvers(self.unit).contains(maneuver)
    }

    /// What the chance to push a foe over an edge from this square adds.
    fn edge_push(&self, at: Square, foe: UnitId) -> f32 {
        let state = self.state;
        if !self.tables.edges.contains(state.footprint(foe).at) || !self.has(Maneuver::Advance) {
            return 0.0;
        }
        let Some(back) = state.footprint(self.unit).moved_to(at).direction_to(state.footprint(foe)) else { return 0.0 };
        let over = (-1..=1)
            .map(|turn| state.landing(foe, back.turned(turn)))
            .filter(|it| matches!(it, Landing::Chasm | Landing::Drop(_)));
        0.3 * over.map(|landing| self.mishap(foe, landing)).fold(0.0, f32::max)
    }

    pub fn shot_from(&self, footing: &Footing, at: Square) -> f32 {
        let state = self.state;
        let Marks { range, foes } = &*self.marks_in(footing);
        let in_range = state.within(state.footprint(self.unit).moved_to(at), *range);
        let is_seen = |foe| in_range.contains(foe) && self.encounter.in_sight(at, state.footprint(foe).at);
        foes.iter().find(|it| is_seen(it.0)).map_or(0.0, |it| it.1)
    }

    /// What a shot at the best of all marks would gain, if it has shots.
    pub fn best_shot(&self, footing: &Footing) -> f32 {
        if footing.shoots { self.marks_in(footing).foes.first().map_or(0.0, |it| it.1) } else { 0.0 }
    }

    #[inline]
    fn marks_in<'f>(&self, footing: &'f Footing) -> Ref<'f, Marks> {
        if footing.marks.borrow().foes.is_empty() {
            self.rank_marks(&mut footing.marks.borrow_mut());
        }
        footing.marks.borrow()
    }

    #[inline(never)]
    fn rank_marks(&self, marks: &mut Marks) {
        let (state, unit) = (self.state, self.unit);
        let gain = |foe| 0.9 * self.matchups.ranged(unit, foe).min(0.8 * f32::from(state.hp(foe))) * self.price(foe);
        let forgone = self.magic_forgone();
        marks.foes.extend(self.foes.iter().map(|foe| (foe, (gain(foe) - forgone).max(0.0))));
        marks.foes.sort_unstable_by(|one, other| other.1.total_cmp(&one.1));
        marks.range = state.missiles(unit).map(|(_, range)| range).max().unwrap_or(0);
    }

    /// For a unit that means to get out: what getting so many squares nearer to the exit is worth.
    pub fn flight(&self, squares: u16) -> f32 {
        self.progress(self.unit, |distance| distance.saturating_sub(squares))
    }

    /// For a unit that means to get out: what being on this square instead is worth.
    #[inline]
    pub fn homeward(&self, unit: UnitId, to: Square) -> f32 {
        let Some(exits) = &self.tables.exits else { return 0.0 };
        self.progress(unit, |_| exits.from(self.state.footprint(unit).moved_to(to)))
    }

    #[inline(never)]
    fn progress(&self, unit: UnitId, after: impl FnOnce(u16) -> u16) -> f32 {
        let escapes = self.encounter.side(self.encounter.side_of(unit)).goal == Goal::Escape;
        let Some(exits) = self.tables.exits.as_ref().filter(|_| escapes || self.gives_up(unit)) else { return 0.0 };
        let before = exits.from(self.state.footprint(unit));
        let after = after(before);
        let share = (f32::from(before) - f32::from(after)) / f32::from(before.max(self.state.speed(unit)).max(1));
        (share + f32::from(after == 0)) * 2.0 / self.state.escapes_needed(self.encounter.side_of(unit)).max(1) as f32
    }
}
