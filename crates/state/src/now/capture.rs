//! From a position to its description.

use super::{EffectNow, Mark, Now, Shock, UnitNow};
use crate::ids::ones;
use crate::setup::Condition;
use crate::state::{Flags, Health};
use crate::{Fate, Prompt, State, UnitId, UnitSet};

impl State<'_> {
    /// The description from which [`State::at`] makes an equal position, if there is one without
    /// [steps](Now::steps). There is none in the middle of a move or a blow: describe an earlier position, and add
    /// the steps since.
    pub fn now(&self) -> Option<Now> {
        Some(self.roughly_now()).filter(|now| State::at(self.encounter, now).is_ok_and(|again| again == *self))
    }

    /// A description that leaves out any move or blow that is under way.
    pub fn roughly_now(&self) -> Now {
        let encounter = self.encounter;
        let checks = encounter.sides().flat_map(|side| Shock::ALL.iter().map(move |&shock| (side, shock)));
        let mut now = Now {
            round: self.round().max(1),
            surprised: encounter.sides().filter(|&side| self.is_surprised(side)).collect(),
            morale_checked: Some(
                checks.filter(|&(side, shock)| self.morale_checked() & shock.bit(side) != 0).collect(),
            ),
            overturned: encounter.tables.iter().copied().filter(|&table| self.is_overturned(table)).collect(),
            units: encounter.units().map(|unit| (unit, self.unit_now(unit))).collect(),
            ..Now::default()
        };
        if let Some(order) = self.order() {
            (now.order, now.turn) = (order.to_vec(), Some(self.active_side()));
            if Now::phases(encounter).contains(&self.phase()) {
                let is_choosing_who = self.decision().is_some_and(|it| it.prompt == Prompt::Activate);
                now.phase = Some(self.phase());
                now.acting = self.acting_unit().filter(|&unit| !is_choosing_who && self.present().contains(unit));
                now.acted = self.cast_of(self.phase()) - self.waiting() - now.acting;
            }
        }
        now
    }

    fn unit_now(&self, unit: UnitId) -> UnitNow {
        let (it, profile) = (self.unit(unit), self.encounter.profile(unit));
        if let Some(fate) = self.fate(unit) {
            return UnitNow {
                fate: Some(fate),
                hp: matches!(fate, Fate::Fled | Fate::Escaped).then_some(it.hp),
                ..UnitNow::default()
            };
        }
        let name = |charm: u8| self.encounter.charms.get(charm).lasting.name.clone();
        let effect = |charm: u8| EffectNow {
            name: name(charm),
            rounds: self
                .encounter
                .charms
                .get(charm)
                .timer
                .map(|timer| self.counters[profile.timers + usize::from(timer)]),
            givers: self.givers(unit, charm),
        };
        let limited =
            profile.abilities.counters.iter().map(|counter| (counter.name.clone(), self.counters[counter.at]));
        let spent =
            |counter: usize| Some(self.encounter.counters[counter] - self.counters[counter]).filter(|&it| it > 0);
        let marks: Vec<_> = Mark::ALL.iter().copied().filter(|mark| it.is(mark.flag())).collect();
        let usual = self.usual_marks(unit, it.plan, self.order().is_some());
        let conditions = [Condition::Prone, Condition::Stable].into_iter().filter(|&it| self.is(unit, it));
        let has_its_charms = self.charms_of_declaration(unit).all(|charm| it.charms >> charm & 1 != 0);
        let is_usual = has_its_charms && marks.iter().map(|mark| mark.flag()).collect::<Flags>() == usual;
        let is_rolled = it.max_hp > 0;
        UnitNow {
            at: (!profile.is_mount).then_some(it.at),
            hp: is_rolled.then_some(it.hp),
            max_hp: is_rolled.then_some(it.max_hp),
            fate: None,
            conditions: Some(conditions.collect::<Vec<_>>())
                .filter(|now| !now.is_empty() || !profile.creature.conditions.is_empty()),
            dying: if let Health::Dying(rounds) = it.health { Some(rounds) } else { None },
            dangling: it.dangling,
            effects: ones(it.charms).map(effect).collect(),
            spent: limited.filter(|&(_, spent)| spent > 0).collect(),
            tallies: self.tallies(unit).map(|(name, count)| (name.to_owned(), count)).collect(),
            focus: self.focus(unit).map(|(charm, target, dc)| (name(charm), target, dc as u8)),
            stance: it.stance,
            plan: it.plan,
            used: (0..profile.powers.len()).filter_map(|at| Some((at as u8, spent(profile.uses + at)?))).collect(),
            thrown: (0..).zip(&profile.arms).filter_map(|(at, arm)| Some((at, spent(arm.ammunition?)?))).collect(),
            dropped: ones(it.lost).filter(|&weapon| self.throws_left(unit, weapon) != Some(0)).collect(),
            drawn: (it.drawn != 0).then_some(it.drawn),
            attacks_made: it.blows,
            marks: (!is_usual).then_some(marks),
            marked_foes: if profile.marks.is_empty() { UnitSet::NONE } else { self.marks(unit) },
        }
    }
}
