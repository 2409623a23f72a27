//! What each thing that an ability can do is worth. No ability is known by name: only by what it does.

use beleaguer_rules::{Ban, Ending, Gear, Lasting, Stat};
use beleaguer_state::setup::{Condition, Goal};
use beleaguer_state::{
    Action, Bonuses, Charm, Consequence, Direction, Landing, Maneuver, Prompt, Square, UnitId, UnitSet,
};

use super::NUDGE;
use super::prices::View;
use crate::blow_table::rounds_disarmed;

/// Advantage or disadvantage counts as so many points on the roll.
pub(super) const EDGE: f32 = 3.5;
/// A point on the attack roll adds this share to a unit's blows, and a point of damage this.
const PER_POINT: f32 = 0.09;
const PER_DAMAGE: f32 = 0.18;
/// A last use that is kept for later is worth this share of its unit.
const KEPT_USE: f32 = 0.05;

/// What is summoned is worth this share of one that has been there all along.
const SUMMONED: f32 = 0.6;

impl<'e> View<'_, 'e> {
    /// What an action that is data, or the cost of one, gains the deciding side.
    pub fn foreseen(&self, action: Action) -> f32 {
        let (mut gain, mut kept, mut doom) = (0.0, 0.0, 0.0);
        self.state.foresee(action, &mut |unit, consequence, chance| {
            let is_kept = matches!(consequence, Consequence::Lose(_) | Consequence::Spend(_) | Consequence::Gain(_));
            *if unit == self.unit && is_kept { &mut kept } else { &mut gain } +=
                chance * self.consequence(unit, consequence);
            if let (Consequence::Harm { kill, .. }, true) = (consequence, unit == self.unit && chance < 0.0) {
                doom -= chance * kill;
            }
        });
        // What a unit gives up is no loss if it would have fallen with it.
        gain + if kept < 0.0 { kept * (1.0 - doom).max(0.0) } else { kept }
    }

    /// What it gains the deciding side if this happens to a unit.
    pub fn consequence(&self, unit: UnitId, consequence: Consequence<'e>) -> f32 {
        let state = self.state;
        let hp = f32::from(state.hp(unit));
        let good_for_it = match consequence {
            Consequence::Harm { damage, kill } => -self.harm(unit, damage.min(hp), kill),
            Consequence::Slain => -self.harm(unit, hp, 1.0),
            Consequence::Flees if self.is_lost && self.is_ally(unit) => self.worth(unit),
            Consequence::Flees => -self.harm(unit, hp, 1.0),
            Consequence::Drain { damage, kill } => -self.harm(unit, damage + kill * hp, kill),
            Consequence::Scar(amount) if state.mending(unit) > 0.0 => -0.5 * amount * self.price(unit),
            Consequence::Summoned => SUMMONED * (self.flesh(unit) * self.matchups.hp(unit) + self.blows_worth(unit)),
            Consequence::Go(to) => self.blows_left_behind(unit, to),
            Consequence::Heal(amount) => self.healing(unit, amount),
            Consequence::Gain(charm) if state.is_down(unit) || self.is_under(unit, charm.lasting) => 0.0,
            Consequence::Gain(charm) => self.boon(charm, unit),
            Consequence::Rid(charm) => -self.boon(charm, unit),
            Consequence::Cure(_) if state.able().contains(unit) => 0.1 * self.worth(unit),
            Consequence::Cure(_) => self.back_up(unit),
            Consequence::Lose(Gear::Weapon) => -self.disarming(unit),
            // One that is given up by choice could have been given up for a worse blow.
            Consequence::Lose(Gear::Shield) => -self.worth(unit) * if self.is_ally(unit) { 0.18 } else { 0.05 },
            Consequence::Push(way, squares) => self.blows_escaped(unit, way, squares) - self.pushing(unit, way),
            Consequence::Attack(blow, targets) => {
                let dealt = |target| self.gain(target, state.forecast(blow.at(target), 0));
                targets.iter().map(dealt).fold(0.0, f32::max)
            }
            Consequence::Spend(left) => -KEPT_USE * self.worth(unit) / f32::from(left.max(1)),
            Consequence::React => -NUDGE,
            _ => 0.0,
        };
        if self.is_ally(unit) { good_for_it } else { -good_for_it }
    }

    pub fn is_ally(&self, unit: UnitId) -> bool {
        self.encounter.side_of(unit) == self.decision.side
    }

    /// What one hit point of a usual opponent of a unit's is worth.
    fn opposing_price(&self, unit: UnitId) -> f32 {
        if self.is_ally(unit) { self.foe_price() } else { self.ally_price() }
    }

    fn back_up(&self, unit: UnitId) -> f32 {
        self.flesh(unit) * (f32::from(self.state.hp(unit)) + 1.5) + 3.0 * self.menace(unit)
    }

    fn healing(&self, unit: UnitId, amount: f32) -> f32 {
        let hp = f32::from(self.state.hp(unit));
        let healed = amount.min(f32::from(self.state.max_hp(unit)) - hp);
        let useful = if hp > 0.0 && self.state.is_down(unit) { 0.0 } else { healed * healed / amount.max(1.0) };
        useful * (0.4 * self.flesh(unit) + 0.5 * self.price(unit))
            + if hp == 0.0 { 0.5 * self.back_up(unit) } else { 0.0 }
    }

    /// What a weapon on the floor costs a unit: the rounds of its blows that it loses.
    pub fn disarming(&self, unit: UnitId) -> f32 {
        rounds_disarmed(self.state, unit) * self.matchups.offence(unit) * self.opposing_price(unit)
    }

    fn pushing(&self, unit: UnitId, way: Direction) -> f32 {
        let unit = self.encounter.rider_of(unit);
        match self.state.landing(unit, way) {
            Landing::Chasm => 1.1 * self.worth(unit),
            Landing::Drop(dice) => {
                self.worth(unit) * (0.25 + 3.5 * f32::from(dice) / f32::from(self.state.hp(unit).max(1))).min(1.0)
            }
            _ => 0.0,
        }
    }

    /// The blows that a pushed unit is out of reach of, in a phased round in which nobody can follow.
    fn blows_escaped(&self, unit: UnitId, way: Direction, squares: u8) -> f32 {
        let state = self.state;
        if !self.encounter.is_phased() || state.landing(self.encounter.rider_of(unit), way) != Landing::Open {
            return 0.0;
        }
        let to = (0..squares).fold(state.footprint(unit).at, |at, _| at.step(way));
        let left_behind = (state.engagers(unit) & state.yet_to_strike()) - self.unit;
        let left_behind = left_behind.filter(|foe| !state.reaches_from(unit, to, foe));
        left_behind.iter().map(|foe| self.matchups.melee(foe, unit)).sum::<f32>() * self.price(unit)
    }

    /// The blows that a unit is out of reach of on another square, less those that it comes into.
    fn blows_left_behind(&self, unit: UnitId, to: Square) -> f32 {
        let blows = |foes: UnitSet| foes.iter().map(|foe| self.matchups.melee(foe, unit)).sum::<f32>();
        let spared = blows(self.state.engagers(unit)) - blows(self.state.engagers_at(unit, to));
        // One that would fight on gives up as much as it is spared.
        let wants_out = unit == self.unit && (self.flees || self.is_too_frail(unit));
        spared * self.price(unit) * if wants_out { 1.0 } else { 0.15 }
    }

    /// The chance that a brief effect is still there for the bearer's next blow.
    fn lasts_to_a_blow(&self, lasting: &Lasting, bearer: UnitId) -> f32 {
        let state = self.state;
        let is_engaged = !state.engagers(bearer).is_empty();
        let must_close = !is_engaged
            && state.missiles(bearer).all(|(_, range)| {
                (state.within(state.footprint(bearer), range) & self.encounter.foes(bearer)).is_empty()
            });
        let by_moving = if must_close && lasting.until.contains(&Ending::Moves) { 0.0 } else { 1.0 };
        let by_wounds = if is_engaged && lasting.until.contains(&Ending::IsHurt) { 0.5 } else { 1.0 };
        by_moving * by_wounds
    }

    /// One that is about to end is worth giving anew.
    fn is_under(&self, unit: UnitId, lasting: &Lasting) -> bool {
        let is_same = |known: &Lasting| known.name == lasting.name && (!is_brief(lasting) || !lasting.delayed);
        let is_so = lasting
            .condition
            .is_some_and(|it| matches!(it, Condition::Prone | Condition::Blinded) && self.state.is(unit, it));
        is_so || self.state.charms_on(unit).any(is_same)
    }

    /// What a lasting effect does for its bearer.
    fn boon(&self, charm: Charm<'e>, bearer: UnitId) -> f32 {
        let (state, lasting) = (self.state, charm.lasting);
        let foe = if self.is_ally(bearer) { state.engagers(bearer).first() } else { Some(self.unit) };
        let bonuses = if lasting.bonus.is_empty() && lasting.parts.is_empty() {
            Bonuses::NONE
        } else {
            state.bonuses_under(charm, bearer, foe)
        };
        let arms = (arms(lasting, &bonuses) + self.knacks(lasting, &bonuses, bearer)).max(-1.0);
        let floor = (i32::from(bonuses.get(Stat::Aac)) - i32::from(state.armour_class(bearer))).max(0);
        let armour = armour_points(&bonuses) + floor as f32 + self.wards(lasting, &bonuses, bearer);
        let held = self.holding(lasting, bearer) + self.spells_under(lasting, &bonuses, bearer);
        let each_round = self.each_round(charm, bearer);
        if is_brief(lasting) {
            let blows = self.matchups.offence(bearer) * self.opposing_price(bearer);
            let is_out = matches!(
                lasting.condition,
                Some(
                    Condition::Paralysed
                        | Condition::Asleep
                        | Condition::Restrained
                        | Condition::Fleeing
                        | Condition::Unconscious
                        | Condition::Charmed
                )
            );
            let arms = if is_out { -1.3 } else { arms } * self.lasts_to_a_blow(lasting, bearer);
            return arms * self.rounds_of_blows(lasting, bearer) * blows
                + armour * self.exposure(bearer)
                + held
                + each_round;
        }
        let share = match lasting.condition {
            Some(Condition::Paralysed | Condition::Asleep | Condition::Unconscious | Condition::Charmed) => -1.0,
            Some(Condition::Restrained | Condition::Fleeing) if state.able().contains(bearer) => -0.9,
            Some(Condition::Prone) => return -self.being_prone(bearer),
            _ => 0.0,
        };
        let body = self.worth(bearer) - self.menace(bearer);
        let whole = share * self.worth(bearer)
            + 0.65 * arms * self.blows_worth(bearer)
            + 0.07 * armour * body
            + 3.0 * each_round;
        let has_an_end =
            lasting.focus || lasting.break_free.is_some() || !lasting.until.is_empty() || ends_itself(lasting);
        // What ends only with its giver lasts as long as the fight is likely to.
        let has_an_end = has_an_end && (lasting.until != [Ending::GiverFalls] || ends_itself(lasting));
        let is_short = has_an_end || lasting.rounds.is_some_and(|rounds| rounds.mean() < 3.0);
        held + whole * if is_short { 0.35 } else { 1.0 }
    }

    /// It is easier to hit for those that have yet to strike, and then gets up.
    fn being_prone(&self, unit: UnitId) -> f32 {
        let state = self.state;
        let strikers = (state.engagers(unit) & state.yet_to_strike()) - self.unit;
        let points: f32 = strikers.iter().map(|foe| self.matchups.per_point(foe, unit)).sum();
        let stays_down = !self.encounter.maneuvers(unit).contains(Maneuver::Stand);
        4.0 * points * self.price(unit) + self.worth(unit) * if stays_down { 0.3 } else { 0.02 }
    }

    /// What it is worth to a unit that must get away to be kept from it.
    fn holding(&self, lasting: &Lasting, bearer: UnitId) -> f32 {
        let escapes = self.encounter.side(self.encounter.side_of(bearer)).goal == Goal::Escape;
        if escapes && lasting.forbids.contains(&Ban::Move) { -0.35 * self.worth(bearer) } else { 0.0 }
    }

    /// The wounds and the healing that an effect brings in a round.
    fn each_round(&self, charm: Charm<'e>, bearer: UnitId) -> f32 {
        let mut gain = 0.0;
        if !charm.lasting.parts.is_empty() {
            self.state.foresee_round_under(charm, bearer, &mut |unit, consequence, chance| match consequence {
                Consequence::Harm { damage, .. } if unit == bearer => gain -= 0.6 * chance * damage * self.price(unit),
                // It is driven to attack, whether a foe or its own side.
                Consequence::Attack(blow, _) if !self.encounter.foes(bearer).contains(blow.target) => {
                    gain -= 0.15 * chance * self.blows_worth(bearer);
                }
                Consequence::Gain(more) if unit == bearer && more.lasting.forbids.contains(&Ban::Melee) => {
                    gain -= 0.25 * chance * self.blows_worth(bearer);
                }
                Consequence::Slain if unit == bearer => gain -= 0.3 * chance * self.worth(unit),
                Consequence::Heal(amount) if unit == bearer => gain += 0.4 * chance * amount * self.price(unit),
                _ => {}
            });
        }
        gain
    }

    /// The rounds of a unit's blows that a brief effect bears on.
    fn rounds_of_blows(&self, lasting: &Lasting, bearer: UnitId) -> f32 {
        let is_phased = self.encounter.is_phased();
        let has_to_come =
            self.state.is_to_come(self.encounter.side_of(bearer)) || bearer == self.unit && self.state.is_fresh(bearer);
        let this_round = f32::from(has_to_come && !lasting.delayed);
        let ends = |ending| lasting.until.contains(&ending);
        match () {
            _ if ends(Ending::Attacks) => 0.9 / self.state.routine(bearer).count().max(1) as f32,
            // A foe strikes once before the giver's next blow, or in a phased round perhaps not.
            _ if ends(Ending::GiverAttacks) && is_phased && !has_to_come => 0.5,
            _ if ends(Ending::GiverAttacks) => 1.0,
            _ if ends(Ending::EndOfRound) || ends(Ending::NextTurn) && is_phased => this_round,
            _ if ends(Ending::NextTurn) => f32::from(bearer == self.unit),
            _ if is_phased || ends(Ending::EndOfNextRound) => this_round + 1.0,
            _ => 1.0,
        }
    }

    /// What a point of a unit's armour class is worth in a round, with the foes that are on it now.
    pub fn exposure(&self, unit: UnitId) -> f32 {
        if unit == self.unit && self.decision.prompt == Prompt::Turn {
            return self.danger(self.state.footprint(unit).at) * 0.25 / EDGE;
        }
        let points: f32 = self.state.engagers(unit).iter().map(|foe| self.matchups.per_point(foe, unit)).sum();
        1.1 * points * self.price(unit)
    }
}

/// Whether it lasts a round or two at most.
pub(super) fn is_brief(lasting: &Lasting) -> bool {
    lasting.until.iter().any(|ending| ending.is_timed() || matches!(ending, Ending::Attacks | Ending::GiverAttacks))
}

fn ends_itself(lasting: &Lasting) -> bool {
    lasting.parts.iter().any(|part| part.has_step(|step| matches!(step, beleaguer_rules::Step::End { .. })))
}

/// The share that an effect adds to its bearer's blows.
pub(super) fn arms(lasting: &Lasting, bonuses: &Bonuses) -> f32 {
    if lasting.forbids.contains(&Ban::Melee) || bonuses.is(Stat::Harmless) {
        return -1.0;
    }
    let is_hindered = bonuses.is(Stat::Disadvantage) || lasting.condition == Some(Condition::Blinded);
    let edge =
        f32::from(bonuses.is(Stat::Advantage)) - f32::from(is_hindered) + 2.0 * f32::from(bonuses.is(Stat::SureHit));
    let times = f32::from(bonuses.get(Stat::DamageTimes)) * f32::from(bonuses.get(Stat::DamagePercent)) / 100.0;
    let share = PER_POINT * (f32::from(bonuses.get(Stat::ToHit)) + EDGE * edge)
        + PER_DAMAGE * f32::from(bonuses.get(Stat::Damage));
    (share + 0.8 * (times - 1.0) + f32::from(lasting.condition == Some(Condition::Hasted))).max(-1.0)
}

/// What an effect does against attacks, as points of armour class.
pub(super) fn armour_points(bonuses: &Bonuses) -> f32 {
    let edge = f32::from(bonuses.is(Stat::FoeDisadvantage)) - f32::from(bonuses.is(Stat::FoeAdvantage));
    let spared =
        if bonuses.is(Stat::Immune) { 1.0 } else { 1.0 - f32::from(bonuses.get(Stat::DamageTakenPercent)) / 100.0 };
    let hide = spared / PER_POINT - f32::from(bonuses.get(Stat::DamageTaken)) * PER_DAMAGE / PER_POINT;
    f32::from(bonuses.get(Stat::AcBonus) - bonuses.get(Stat::FoeToHit)) + EDGE * edge + hide
}
