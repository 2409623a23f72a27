//! The inputs of one option. An ability is known by what its operations do, and never by its name.

use beleaguer_eval::tables::Shape;
use beleaguer_state::setup::Use;
use beleaguer_state::{Action, Aim, Blow, Gait, Guard, Landing, Maneuver, Plan, Prompt, Square, Strike, UnitId, Way};

use self::DeedFact as F;
use crate::consequences::Sums;
use crate::inputs::{DEED, Inputs, facts, lead, soften};
use crate::scene::Scene;

facts! {
    #[allow(dead_code, reason = "the foes' consequences are found by their places")]
    DeedFact {
        // What `greedy` makes of it.
        Habit, Gain, GainOverHabit, IsBestGain,
        // Its kind, of those that are built in.
        Done, Walk, Run, Misstep, Withdraw, Retreat, Pass, Onward, Stand, Strike, Throw, Fire, GroupBlow, Cast, Item,
        Breath, Release, Turn, Stabilize, KickTable, Parry, Sacrifice, Interrupt, Advance, Halt, Slip, Step, Rally,
        PlanGroup, PlanParry, PlanDodge, PlanWithdraw, PlanRetreat, PlanCast, PlanDisengage, PlanSwitch, PlanRetrieve,
        // Or of those that are data.
        Stance, Declared, DeclaredAttack, LateAttack, OtherAttack, Perform, FreeAction, React,
        // A move.
        Distance, Charges, Leaves, FromHabit,
        // A declaration.
        ToHit, Armour, ToHitWorth, ArmourWorth, ChangesBlows, ChangesGuard, MeetsSteps, Opens, BarsMove, BarsMelee,
        BarsMissiles, AlliesAlike, AlliesUnlike, NeighboursAlike, Guards, Band,
        // An attack.
        Hit, Damage, Kill, Disable, Overkill,
        // Whom it is aimed at.
        AtFoe, AtAlly, AtSelf, AtHelpless, TargetWorth, TargetThreat, TargetHealth, TargetBeset, TargetIsDue,
        TargetOnMe, TargetCasts, TargetGuards, TargetDistance,
        // A power.
        FoesCaught, AlliesCaught, LastUse, Chance,
        // Its foreseen consequences for the unit's own side, and then for the foes.
        OwnHarm, OwnHealing, OwnEffect, OwnHold, OwnArms, OwnArmour, OwnBans, OwnCure, OwnLoss, OwnMove, OwnAttack,
        OwnSummons, FoeHarm, FoeHealing, FoeEffect, FoeHold, FoeArms, FoeArmour, FoeBans, FoeCure, FoeLoss, FoeMove,
        FoeAttack, FoeSummons, Spends, Reacts,
        // A push.
        IntoAbyss, IntoWall,
    }
}

/// The inputs of one option, as they are written.
pub(crate) struct Deed<'s, 'a, 'e> {
    pub scene: &'s Scene<'a, 'e>,
    pub inputs: &'s mut Inputs,
}

impl<'e> Deed<'_, '_, 'e> {
    #[inline(always)]
    pub fn put(&mut self, fact: DeedFact, value: f32) {
        self.inputs.put(DEED + fact as usize, value);
    }

    #[inline(always)]
    fn is(&mut self, fact: DeedFact) {
        self.put(fact, 1.0);
    }

    /// Gives the square that the unit would then be on, if that is another.
    #[inline(never)]
    pub fn describe(&mut self, action: Action) -> Option<Square> {
        let (scene, state) = (self.scene, self.scene.state);
        let mut square = None;
        match action {
            Action::Done => self.is(F::Done),
            Action::Move { gait, to } => square = Some(self.moving(gait, to)),
            Action::Declare { stance, plan } => self.declaring(stance, plan),
            Action::Rally(target) => {
                self.is(F::Rally);
                self.put(F::Band, 0.25 * state.rallied(scene.unit, target).len().min(10) as f32);
                self.put(
                    F::Hit,
                    scene.tables.matchups.per_point(scene.unit, target) * 4.0
                        / (scene.tables.matchups.melee(scene.unit, target) + 0.01),
                );
            }
            Action::Stand | Action::Climb => self.is(F::Stand),
            Action::Strike { kind, .. } => {
                self.is(if matches!(kind, Strike::As(_)) { F::OtherAttack } else { F::Strike })
            }
            Action::Throw { .. } => self.is(F::Throw),
            Action::Fire { .. } => self.is(F::Fire),
            Action::Shoot { .. } => [F::Fire, F::OtherAttack].into_iter().for_each(|fact| self.is(fact)),
            Action::Beleaguer(_) => self.is(F::GroupBlow),
            Action::Use { way, power, effect, aim } => self.using(way, power, effect, aim),
            Action::TurnUndead => self.is(F::Turn),
            Action::Stabilize(_) => self.is(F::Stabilize),
            Action::KickTable(_) => self.is(F::KickTable),
            Action::Perform { maneuver, .. } => {
                self.is(if scene.tables.shapes.is_free(scene.unit, maneuver) { F::FreeAction } else { F::Perform });
                self.foresee(action);
            }
            Action::React(_) => {
                self.is(F::React);
                self.foresee(action);
            }
            Action::Parry(guard) => self.is(if guard == Guard::Sacrifice { F::Sacrifice } else { F::Parry }),
            _ => square = self.reacting(action),
        }
        if let Some(blow) = state.blow_of(action) {
            self.attacking(blow);
        }
        if let Some(target) =
            action.target().or_else(|| opponent(scene.decision.prompt).filter(|_| action != Action::Done))
        {
            self.aimed_at(target);
        }
        square.filter(|&to| to != scene.me.at)
    }

    fn moving(&mut self, gait: Gait, to: Square) -> Square {
        let (scene, state) = (self.scene, self.scene.state);
        self.is(match gait {
            Gait::Run => F::Run,
            Gait::Misstep => F::Misstep,
            Gait::Withdraw => F::Withdraw,
            Gait::Retreat => F::Retreat,
            Gait::Pass => F::Pass,
            Gait::Onward => F::Onward,
            _ => F::Walk,
        });
        let distance = scene.me.at.distance(to);
        self.put(F::Distance, soften(0.2 * f32::from(distance)));
        let charges = u16::from(distance) >= state.encounter().charge_squares()
            && !state.foes_in_reach_from(scene.unit, to).is_empty();
        self.put(F::Charges, f32::from(charges));
        let engagers = state.engagers(scene.unit);
        if !engagers.is_empty() {
            self.put(F::Leaves, soften((engagers - state.engagers_at(scene.unit, to)).len() as f32));
        }
        to
    }

    fn declaring(&mut self, stance: Option<Maneuver>, plan: Option<Plan>) {
        let (scene, state) = (self.scene, self.scene.state);
        if let Some(shape) = stance.and_then(|it| scene.tables.shapes.get(scene.unit, it)) {
            self.shaped(shape);
        }
        match plan {
            Some(Plan::Beleaguer) => self.is(F::PlanGroup),
            Some(Plan::Parry(count)) => {
                self.is(F::PlanParry);
                self.put(F::Guards, f32::from(count) / state.routine(scene.unit).count().max(1) as f32);
            }
            Some(Plan::Dodge(_)) => {
                self.is(F::PlanDodge);
                self.put(F::Chance, state.dodge_chance(scene.unit));
            }
            Some(Plan::Withdraw) => self.is(F::PlanWithdraw),
            Some(Plan::Retreat) => self.is(F::PlanRetreat),
            Some(Plan::Cast(power)) => {
                self.is(F::PlanCast);
                self.put(F::LastUse, f32::from(state.uses_left(scene.unit, power) == 1));
                self.put(
                    F::FoesCaught,
                    soften(4.0 * scene.tables.matchups.power(scene.unit, power) / scene.theirs.endurance),
                );
            }
            Some(Plan::Disengage) => self.is(F::PlanDisengage),
            Some(Plan::SwitchWeapon(_)) => self.is(F::PlanSwitch),
            Some(Plan::RetrieveWeapon) => self.is(F::PlanRetrieve),
            Some(Plan::Ability(maneuver)) => {
                if let Some(shape) = scene.tables.shapes.get(scene.unit, maneuver) {
                    self.shaped(shape);
                }
            }
            _ => {}
        }
        let Some(maneuver) = plan.map(Plan::maneuver).filter(|_| !scene.allies.is_empty()) else { return };
        let decided = scene.allies - state.waiting();
        let alike = decided.filter(|ally| state.plan(ally).map(Plan::maneuver) == Some(maneuver));
        self.put(F::AlliesAlike, alike.len() as f32 / scene.allies.len() as f32);
        self.put(F::AlliesUnlike, (decided - alike).len() as f32 / scene.allies.len() as f32);
        self.put(F::NeighboursAlike, 0.5 * state.those_within(scene.me, 1, alike).len() as f32);
    }

    fn shaped(&mut self, shape: &Shape) {
        self.is(match shape.usage {
            Use::Stance => F::Stance,
            Use::DeclaredAttack { late: true } => F::LateAttack,
            Use::DeclaredAttack { .. } => F::DeclaredAttack,
            _ => F::Declared,
        });
        self.put(F::ToHit, soften(0.5 * f32::from(shape.to_hit)));
        self.put(F::Armour, soften(0.5 * f32::from(shape.armour)));
        self.put(F::ChangesBlows, f32::from(shape.changes_blows));
        self.put(F::ChangesGuard, f32::from(shape.changes_guard));
        self.put(F::MeetsSteps, f32::from(shape.meets_steps));
        self.put(F::Opens, f32::from(shape.opens));
        self.put(F::BarsMove, f32::from(shape.bars_move));
        self.put(F::BarsMelee, f32::from(shape.bars_melee));
        self.put(F::BarsMissiles, f32::from(shape.bars_missiles));
        let (scene, state, matchups) = (self.scene, self.scene.state, &self.scene.tables.matchups);
        if shape.to_hit != 0 || shape.armour != 0 {
            let engagers = state.engagers(scene.unit) & scene.foes;
            let near = if engagers.is_empty() { state.nearest(scene.unit, scene.foes).into() } else { engagers };
            let aim = near.iter().map(|foe| matchups.per_point(scene.unit, foe) * scene.price(foe)).fold(0.0, f32::max);
            let share = |foe| 1.0 / state.engagers(foe).len().max(1) as f32;
            let guard: f32 = near.iter().map(|foe| matchups.per_point(foe, scene.unit) * share(foe)).sum();
            self.put(F::ToHitWorth, soften(5.0 * aim * f32::from(shape.to_hit)));
            self.put(F::ArmourWorth, soften(5.0 * guard * scene.own_price * f32::from(shape.armour)));
        }
        if shape.opens {
            self.foresee(shape.action());
        }
    }

    fn using(&mut self, way: Way, power: u8, effect: u8, aim: Aim) {
        let (scene, state) = (self.scene, self.scene.state);
        self.is(match way {
            Way::Cast => F::Cast,
            Way::Item => F::Item,
            Way::Breath => F::Breath,
            _ => F::Release,
        });
        let caught = state.caught(scene.unit, power, effect, aim);
        self.put(F::FoesCaught, (caught & scene.foes).len() as f32 / scene.theirs.units.max(1.0));
        self.put(F::AlliesCaught, (caught - scene.foes).len() as f32 / scene.ours.units.max(1.0));
        self.put(F::LastUse, f32::from(state.uses_left(scene.unit, power) == 1));
        self.put(F::Chance, state.casting_chance(scene.unit, power));
        if let Some(target) = caught.first() {
            let mut sums = Sums::default();
            state.foresee_power(scene.unit, power, effect, target, &mut |unit, it, chance| {
                sums.add(scene, unit, it, chance)
            });
            self.put_sums(sums);
        }
    }

    /// The built-in choices in the middle of a blow or a move.
    fn reacting(&mut self, action: Action) -> Option<Square> {
        let (scene, state) = (self.scene, self.scene.state);
        let (fact, pushed) = match (action, scene.decision.prompt) {
            (Action::Advance(way), Prompt::Advance(blow)) => (F::Advance, Some((blow.target, way))),
            (Action::Halt, Prompt::Halt(blow, way)) => (F::Halt, Some((blow.target, way))),
            (Action::Step(way), Prompt::Shove(foe)) => (F::Step, Some((foe, way))),
            (Action::Step(way), _) => (F::Step, Some((scene.unit, way))),
            (Action::Slip(way), _) => (F::Slip, Some((scene.unit, way))),
            _ => (F::Interrupt, None),
        };
        self.is(fact);
        let (unit, way) = pushed?;
        let unit = state.encounter().rider_of(unit);
        match state.landing(unit, way) {
            Landing::Open if unit == scene.unit && fact != F::Halt || fact == F::Advance => {
                Some(scene.me.at.step(way)).filter(|&to| state.encounter().map().fits(to, scene.me.size, false))
            }
            Landing::Chasm | Landing::Drop(_) => {
                self.put(F::IntoAbyss, soften(scene.worth(unit)));
                None
            }
            Landing::Blocked => {
                self.is(F::IntoWall);
                None
            }
            _ => None,
        }
    }

    fn attacking(&mut self, blow: Blow) {
        let (scene, state) = (self.scene, self.scene.state);
        let mut sums = None;
        let forecast = state.forecast_with(blow, 0, |unit, it, chance| {
            sums.get_or_insert_with(Sums::default).add(scene, unit, it, chance);
        });
        let stands = if state.is_down(blow.target) { 0.1 } else { 1.0 };
        let (hp, worth) = (f32::from(state.hp(blow.target)), stands * scene.worth(blow.target));
        let dealt = forecast.damage.min(forecast.hit * hp);
        self.put(F::Hit, forecast.hit);
        self.put(F::Damage, soften(dealt * worth / scene.hp(blow.target)));
        self.put(F::Overkill, (forecast.damage - dealt) / (forecast.damage + 0.01));
        self.put(F::Kill, soften(forecast.kill * worth));
        self.put(F::Disable, soften(forecast.disable * worth));
        if let Some(sums) = sums {
            self.put_sums(sums);
        }
    }

    fn aimed_at(&mut self, target: UnitId) {
        let (scene, state) = (self.scene, self.scene.state);
        if !state.present().contains(target) {
            return;
        }
        self.is(match scene.is_ally(target) {
            _ if target == scene.unit => F::AtSelf,
            true => F::AtAlly,
            false => F::AtFoe,
        });
        let army = if scene.is_ally(target) { scene.ours } else { scene.theirs };
        self.put(F::AtHelpless, f32::from(state.is_down(target)));
        self.put(F::TargetWorth, soften(0.2 * scene.worth(target)));
        self.put(F::TargetThreat, lead(scene.offence(target) * army.units, army.offence));
        self.put(F::TargetHealth, f32::from(state.hp(target)) / f32::from(state.max_hp(target).max(1)) - 1.0);
        self.put(F::TargetBeset, 0.5 * (state.engagers(target) - scene.unit).len() as f32);
        self.put(F::TargetIsDue, f32::from(state.is_to_come(state.encounter().side_of(target))));
        self.put(F::TargetOnMe, f32::from(state.engagers(scene.unit).contains(target)));
        self.put(F::TargetCasts, f32::from(matches!(state.plan(target), Some(Plan::Cast(_)))));
        self.put(F::TargetGuards, f32::from(scene.guards(target)));
        self.put(F::TargetDistance, soften(0.15 * f32::from(state.distance(scene.unit, target).saturating_sub(1))));
    }

    fn foresee(&mut self, action: Action) {
        let mut sums = Sums::default();
        self.scene.state.foresee(action, &mut |unit, it, chance| sums.add(self.scene, unit, it, chance));
        self.put_sums(sums);
    }

    fn put_sums(&mut self, sums: Sums) {
        for (at, sum) in sums.0.into_iter().enumerate() {
            self.inputs.put(DEED + F::OwnHarm as usize + at, soften(sum));
        }
    }
}

/// The foe that a prompt is about.
fn opponent(prompt: Prompt) -> Option<UnitId> {
    match prompt {
        Prompt::Interrupt(foe) | Prompt::Follow(foe) => Some(foe),
        Prompt::Advance(blow) => Some(blow.target),
        Prompt::Parry(blow) | Prompt::Slip(blow) | Prompt::Halt(blow, _) => Some(blow.attacker),
        _ => None,
    }
}
