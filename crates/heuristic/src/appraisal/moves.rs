//! Which of a move's many destinations are worth a look.

use arrayvec::ArrayVec;
use beleaguer_eval::tables::nearest_few;
use beleaguer_state::setup::{Condition, Goal};
use beleaguer_state::{Action, Direction, Footprint, Gait, Maneuver, Offer, Paths, Prompt, Square, UnitId, UnitSet};

use super::prices::View;
use super::squares::Footing;
use super::{NUDGE, Room, Visit};
use crate::wariness::{is_out_of_range, ranges_of_powers};

/// No square is given more than so many nudges.
const MOST_NUDGES: f32 = 20.0;

type Targets = ArrayVec<UnitId, 4>;

impl View<'_, '_> {
    /// The movement phase, or a faction's turn.
    pub fn turn(&self, room: &mut Room, visit: Visit) {
        let footing = self.footing();
        room.known.clear();
        let shoots_later = footing.shoots && self.state.shoots_late(self.unit);
        let attack = self.attack_from(&footing, Gait::Walk, footing.start, footing.engagers, shoots_later);
        let ways = self.ways_to_go(&footing, attack);
        // With nowhere to go, the danger is the same whatever it does.
        let is_bound_here = ways.is_empty() && !(footing.frail || self.flees);
        let (staying, blows) = if is_bound_here {
            (attack, attack)
        } else {
            self.standing(&footing, Gait::Walk, footing.start, footing.engagers, attack)
        };
        // In the movement phase, staying put leaves the blows for the melee phase.
        let blows_follow = self.decision.prompt == Prompt::Move && !self.state.is_passing();
        let visit = &mut |action, gain: f32| {
            footing.best.set(footing.best.get().max(gain));
            visit(action, gain);
        };
        self.state.for_each_offer(|offer| match offer {
            Offer::Moves(_) => {}
            Offer::One(Action::Done) if blows_follow => visit(Action::Done, staying),
            Offer::One(action @ Action::Move { .. }) => visit(action, staying),
            _ => self.offer(offer, staying - blows, visit),
        });
        // A move is compared by the tables and a blow by its own odds, so the blow that is at hand keeps its edge.
        let at_hand = if blows_follow { 0.0 } else { blows };
        let mut reaches_foe = false;
        for (gait, targets) in ways {
            if gait == Gait::Run && reaches_foe && !(footing.frail || self.thorough || self.escapes()) {
                continue;
            }
            if targets.is_empty() && self.only_closes(&footing, gait) {
                reaches_foe |= self.close(&footing, gait, &mut room.paths, at_hand, visit);
            } else {
                self.state.destinations(gait, &mut room.destinations);
                reaches_foe |= self.moves(&footing, gait, &targets, room, at_hand, visit);
            }
        }
    }

    /// The gaits that are worth a look, each with the foes to go for, when the blows at hand gain so much.
    fn ways_to_go(&self, footing: &Footing, blows: f32) -> ArrayVec<(Gait, Targets), 8> {
        let may_skip = !self.thorough && !self.escapes();
        let is_settled = blows > 0.0 && may_skip && self.is_settled(footing);
        let is_done = !footing.strikes && !footing.engagers.is_empty() && self.only_closes(footing, Gait::Walk);
        let mut ways = ArrayVec::new();
        self.state.for_each_offer(|offer| {
            let Offer::Moves(gait) = offer else { return };
            let mut targets = Targets::new();
            if footing.strikes && matches!(gait, Gait::Walk | Gait::Pass) {
                targets = self.likely_targets(footing);
            }
            if is_settled && gait == Gait::Walk {
                targets.retain(|foe| self.may_give_more(footing, *foe, blows));
            }
            let is_pointless = || match gait {
                Gait::Walk | Gait::Run if is_done => true,
                Gait::Run if footing.frail => self.dread(footing, footing.start) == 0.0,
                Gait::Run => blows > 0.0 || footing.shy && self.sees_foe(),
                Gait::Misstep => !footing.shy || footing.engagers.is_empty(),
                Gait::Walk => is_settled && targets.is_empty(),
                _ => false,
            };
            if !(may_skip && is_pointless()) {
                ways.push((gait, targets));
            }
        });
        ways
    }

    pub fn escapes(&self) -> bool {
        self.encounter.side(self.decision.side).goal == Goal::Escape || self.gives_up(self.unit)
    }

    /// Whether a unit of the deciding side has nothing to stay for, and can leave.
    pub fn gives_up(&self, unit: UnitId) -> bool {
        self.is_lost && (self.tables.hopes.leavers & self.allies).contains(unit)
    }

    fn sees_foe(&self) -> bool {
        let at = |unit| self.state.footprint(unit).at;
        self.foes.iter().any(|foe| self.encounter.in_sight(at(self.unit), at(foe)))
    }

    /// Visits the one square that is farthest on the way to a foe, and says whether it allows an attack.
    fn close(&self, footing: &Footing, gait: Gait, paths: &mut Paths, blows_at_hand: f32, visit: Visit) -> bool {
        let Some(to) = self.approach(gait, paths).filter(|&to| to != footing.start) else { return false };
        footing.to_beat.set(f32::MIN);
        let (gain, attack) = self.square(footing, gait, to);
        let progress = NUDGE * f32::from(footing.start.distance(to));
        visit(Action::Move { gait, to }, gain + progress - effort(footing, to, blows_at_hand.min(attack)));
        attack > 0.0
    }

    /// Visits a gait's likely destinations, and says whether any allows an attack.
    fn moves(
        &self,
        footing: &Footing,
        gait: Gait,
        targets: &[UnitId],
        room: &mut Room,
        blows_at_hand: f32,
        visit: Visit,
    ) -> bool {
        let Room { destinations, paths, known, kinds } = room;
        let (state, unit) = (self.state, self.unit);
        // Not where a square can gain by more than its attack and whom it guards.
        let may_prune = !self.thorough
            && gait == Gait::Walk
            && !self.escapes()
            && !self.decision.offered.contains(Maneuver::Pass)
            && self.patients(gait).next().is_none();
        let (mut best_attack, mut any) = (0.0f32, false);
        let mut consider = |to: Square, bonus: f32| {
            if !destinations.contains(to) {
                return best_attack;
            }
            footing.to_beat.set(if may_prune { footing.best.get() - MOST_NUDGES * NUDGE } else { f32::MIN });
            let (gain, attack) = match gait {
                Gait::Walk | Gait::Pass => self.known_square(footing, to, known),
                _ => self.square(footing, gait, to),
            };
            let extra = if gait == Gait::Pass { self.passing(attack) } else { 0.0 };
            let effort = effort(footing, to, blows_at_hand.min(attack));
            visit(Action::Move { gait, to }, gain + extra + bonus - effort);
            (best_attack, any) = (best_attack.max(attack), true);
            best_attack
        };
        let mut attack = 0.0;
        for &foe in targets {
            let ring = self.ring(foe, state.reach(unit)).filter(|&to| destinations.contains(to));
            self.unlike(footing, foe, ring, kinds);
            attack = kinds.iter().map(|&(to, _)| consider(to, 0.0)).fold(attack, f32::max);
        }
        for (ally, gain) in self.patients(gait) {
            self.ring(ally, 1).for_each(|to| _ = consider(to, gain));
        }
        if self.gives_up(unit) {
            let homeward =
                destinations.iter().max_by(|&a, &b| self.homeward(unit, a).total_cmp(&self.homeward(unit, b)));
            homeward.into_iter().for_each(|to| _ = consider(to, NUDGE));
        } else if self.escapes() {
            state.approach_exit(gait, paths).into_iter().for_each(|to| _ = consider(to, NUDGE));
        }
        // No square that is out of reach of every foe can do better than the best shot, in perfect safety.
        let is_beaten = |bonus: f32| {
            let is_bounded = may_prune && footing.ward.is_none() && !footing.frail && !self.flees;
            is_bounded && footing.best.get() >= self.best_shot(footing) + bonus
        };
        let keeps_away = footing.shy || matches!(gait, Gait::Withdraw | Gait::Retreat | Gait::Onward);
        if (attack == 0.0 || self.thorough) && !matches!(gait, Gait::Pass | Gait::Onward) {
            let has_range = || footing.shoots || self.reserve(unit) > 0.0;
            let is_too_far = || !footing.frail && is_out_of_range(state, unit, self.foes);
            let seeks_a_shot = || !self.sees_foe() || footing.shoots && attack == 0.0 || is_too_far();
            let closes = !keeps_away || (!footing.frail || has_range()) && seeks_a_shot();
            if (closes || self.thorough)
                && let Some(to) = self.approach(gait, paths)
            {
                // The whole way, and the squares short of it, one of which may be just outside the foe's charge.
                let whole = footing.start.distance(to);
                let shortest = if footing.patient || footing.shy || self.thorough { 1 } else { whole.max(1) };
                for part in (shortest..=whole).rev() {
                    let progress = if closes { NUDGE * f32::from(part) } else { 0.0 };
                    if part < whole && is_beaten(progress) {
                        break;
                    }
                    consider(between(footing.start, to, part, whole), progress);
                }
            }
        }
        let may_back_off = keeps_away || self.thorough || footing.patient && attack == 0.0 && gait == Gait::Walk;
        if may_back_off && !is_beaten(0.0) {
            let regains_run_up = if gait == Gait::Onward { NUDGE } else { 0.0 };
            for &way in Direction::ALL {
                let line = std::iter::successors(Some(footing.start), |at| Some(at.step(way)))
                    .skip(1)
                    .take(state.movement_left().min(40).into());
                if let Some(to) = line.filter(|&to| destinations.contains(to)).last() {
                    consider(to, regains_run_up * f32::from(footing.start.distance(to)));
                }
            }
        }
        // A retreat must go somewhere, and a search wants one of every kind.
        let first = destinations.iter().next();
        if let Some(to) = first.filter(|_| self.thorough || gait == Gait::Retreat) {
            consider(to, -NUDGE);
        }
        best_attack > 0.0 && any
    }

    /// The way to a foe that the deciding unit can strike, or else to where it can shoot or cast at one.
    fn approach(&self, gait: Gait, paths: &mut Paths) -> Option<Square> {
        let (state, unit) = (self.state, self.unit);
        let strikeable = self.foes & self.tables.around.strikeable[unit.index()];
        state.approach(gait, strikeable, paths).or_else(|| {
            let missiles = state.missiles(unit).map(|(_, range)| range).max();
            let shootable = self.foes.filter(|foe| self.matchups.ranged(unit, foe) > 0.0);
            let to_shoot = missiles.and_then(|range| state.approach_range(gait, shootable, range, paths));

            // The helpless may be all that bars the way.
            let in_the_way = (self.encounter.foes(unit) & state.present()) - self.foes;
            to_shoot
                .or_else(|| {
                    ranges_of_powers(state, unit, self.foes)
                        .find_map(|(range, foes)| state.approach_range(gait, foes, range, paths))
                })
                .or_else(|| state.approach(gait, in_the_way, paths))
        })
    }

    /// What riding on after a blow adds to it: a new run-up for a charge, and safety from foes with no parting blow.
    fn passing(&self, attack: f32) -> f32 {
        let (state, unit) = (self.state, self.unit);
        let lancer = self.encounter.heeds_charges(unit);
        let punished = self.foes.iter().any(|foe| state.threatens_parting_blow(foe));
        let hooves = state.mount(unit).map_or(0.0, |mount| self.matchups.offence(mount) * self.foe_price());
        attack * (if lancer { 0.25 } else { 0.0 } + if punished { -0.05 } else { 0.2 }) - hooves
    }

    /// The few foes within a move that are most worth striking.
    fn likely_targets(&self, footing: &Footing) -> Targets {
        let (state, unit) = (self.state, self.unit);
        let stride = if !footing.engagers.is_empty() && !self.thorough {
            state.movement_left().min(2)
        } else {
            state.movement_left()
        };
        let near = self.foes & state.within(state.footprint(unit), stride + u16::from(state.reach(unit)));
        let mut likely = Targets::new();
        let Some(nearest) = footing.nearest.filter(|&foe| near.contains(foe)) else { return likely };
        likely.push(nearest);
        let mut others = if self.thorough { near } else { nearest_few(state, unit, near) } - nearest;
        while likely.len() < if self.thorough { 4 } else { 2 } && !others.is_empty() {
            let mut dearest = (f32::MIN, nearest);
            for foe in others {
                let gain = if others.has_several() { self.round_on(foe) } else { 0.0 };
                dearest = if gain > dearest.0 { (gain, foe) } else { dearest };
            }
            likely.push(dearest.1);
            others -= dearest.1;
        }
        likely
    }

    /// The corners from which the deciding unit is within a reach of another.
    fn ring(&self, other: UnitId, reach: u8) -> impl Iterator<Item = Square> {
        let (me, it) = (self.state.footprint(self.unit), self.state.footprint(other));
        let back = me.size - 1 + reach;
        let corner = Square::new(it.at.column.saturating_sub(back), it.at.row.saturating_sub(back));
        Footprint { at: corner, size: it.size + back + reach }
            .squares()
            .filter(move |&at| (1..=reach).contains(&me.moved_to(at).distance(it)))
    }

    /// Dying allies that the deciding unit could heal this turn, and what that would gain.
    #[inline]
    pub fn patients(&self, gait: Gait) -> impl Iterator<Item = (UnitId, f32)> {
        let (state, unit) = (self.state, self.unit);
        let mut powers = self.encounter.creature(unit).powers.iter().zip(0..);
        let heals = |power: &beleaguer_state::setup::Power| power.effects.iter().any(|it| it.heals() && it.range > 0);
        let may = self.decision.prompt == Prompt::Turn && gait == Gait::Walk && state.is_fresh(unit);
        let healer = may && powers.any(|(power, index)| heals(power) && state.uses_left(unit, index) > 0);
        let down = if healer {
            (self.encounter.members(self.decision.side) & state.present()) - self.allies
        } else {
            UnitSet::NONE
        };
        let fallen =
            down.iter().filter(move |&ally| state.is(ally, Condition::Dying) || state.is(ally, Condition::Stable));
        fallen.filter(move |&ally| state.distance(unit, ally) > 1).map(|ally| (ally, 1.2 * self.menace(ally)))
    }
}

/// What makes a short move better than a long one, and a blow that is at hand better than one after a move.
#[inline]
fn effort(footing: &Footing, to: Square, blows_put_off: f32) -> f32 {
    NUDGE * 0.01 * f32::from(footing.start.distance(to)) + 0.1 * blows_put_off
}

/// The square so many parts of the way from one to another.
pub(super) fn between(from: Square, to: Square, part: u8, whole: u8) -> Square {
    let blend = |from: u8, to: u8| {
        let (part, whole) = (u32::from(part), u32::from(whole));
        ((u32::from(from) * (whole - part) + u32::from(to) * part + whole / 2) / whole) as u8
    };
    Square::new(blend(from.column, to.column), blend(from.row, to.row))
}
