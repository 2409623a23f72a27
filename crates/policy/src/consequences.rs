//! What an option is foreseen to do, summed up by the kind of consequence and by whom it falls on.

use beleaguer_state::setup::{Condition, Stat};
use beleaguer_state::{Charm, Consequence, UnitId};

use crate::deeds::{DeedFact, DeedFact as F};
use crate::scene::Scene;

/// The facts from `OwnHarm` to `Reacts`.
#[derive(Default)]
pub(crate) struct Sums(pub [f32; F::Reacts as usize + 1 - F::OwnHarm as usize]);

impl Sums {
    pub fn add<'e>(&mut self, scene: &Scene<'_, 'e>, unit: UnitId, consequence: Consequence<'e>, chance: f32) {
        let state = scene.state;
        let camp = if scene.is_ally(unit) { 0 } else { F::FoeHarm as usize - F::OwnHarm as usize };
        let mut add = |fact: DeedFact, amount: f32| {
            let camp = if fact as usize >= F::Spends as usize { 0 } else { camp };
            self.0[fact as usize - F::OwnHarm as usize + camp] += chance * amount;
        };
        let (hp, worth) = (f32::from(state.hp(unit)), scene.worth(unit));
        match consequence {
            Consequence::Harm { damage, kill } | Consequence::Drain { damage, kill } => {
                add(F::OwnHarm, 0.5 * worth * (damage.min(hp) / scene.hp(unit) + kill));
            }
            Consequence::Slain | Consequence::Flees => add(F::OwnHarm, worth),
            Consequence::Heal(amount) => {
                add(F::OwnHealing, amount.min(f32::from(state.max_hp(unit)) - hp) * scene.price(unit));
            }
            Consequence::Gain(charm) => effect(scene, unit, charm, &mut add),
            Consequence::Rid(charm) => effect(scene, unit, charm, &mut |fact, amount| add(fact, -amount)),
            Consequence::Cure(_) => add(F::OwnCure, 1.0),
            Consequence::Lose(_) => add(F::OwnLoss, 1.0),
            Consequence::Go(_) | Consequence::Push(..) => add(F::OwnMove, 1.0),
            Consequence::Attack(_, targets) => add(F::OwnAttack, f32::from(!targets.is_empty())),
            Consequence::Summoned => add(F::OwnSummons, 1.0),
            Consequence::Spend(left) => add(F::Spends, 1.0 / f32::from(left.max(1))),
            Consequence::React => add(F::Reacts, 1.0),
            _ => {}
        }
    }
}

fn effect<'e>(scene: &Scene<'_, 'e>, bearer: UnitId, charm: Charm<'e>, add: &mut dyn FnMut(DeedFact, f32)) {
    use Condition::*;
    let lasting = charm.lasting;
    let rounds = match lasting.rounds {
        _ if !lasting.until.is_empty() => 0.5,
        Some(rounds) => (0.4 * rounds.mean() as f32).min(1.5),
        None => 1.5,
    };
    let points = |stat| lasting.fixed(stat).unwrap_or(0) as f32;
    let holds = matches!(lasting.condition, Some(Paralysed | Asleep | Restrained | Unconscious | Charmed | Fleeing));
    let aim =
        points(Stat::ToHit) + 2.0 * points(Stat::Damage) + 3.5 * (points(Stat::Advantage) - points(Stat::Disadvantage));
    let armour = points(Stat::AcBonus) - points(Stat::FoeToHit)
        + 3.5 * (points(Stat::FoeDisadvantage) - points(Stat::FoeAdvantage));
    add(F::OwnEffect, rounds);
    add(F::OwnHold, if holds { 0.5 * rounds * scene.worth(bearer) } else { 0.0 });
    add(F::OwnArms, 0.4 * rounds * aim);
    add(F::OwnArmour, 0.4 * rounds * armour);
    add(F::OwnBans, rounds * lasting.forbids.len() as f32);
}
