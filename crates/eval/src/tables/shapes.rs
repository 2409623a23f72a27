//! What each declaration that is data comes to, read once from its parts.

use beleaguer_rules::{Ability, Ban, Formula, Gear, Happening, Part, Stat, StatGroup, Step, Trigger, Use, Who};
use beleaguer_state::{Action, Encounter, Maneuver, ManeuverSet, Plan, UnitId};

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub maneuver: Maneuver,
    pub usage: Use,
    /// Its fixed bonuses to hit and to AC.
    pub to_hit: i16,
    pub armour: i16,
    /// It does more than those to its own attacks, and to attacks on it.
    pub changes_blows: bool,
    pub changes_guard: bool,
    pub meets_steps: bool,
    /// It does something at once, or uses something up.
    pub opens: bool,
    /// All that it does at once is to guard its unit for a while.
    pub only_guards: bool,
    pub bars_move: bool,
    pub bars_melee: bool,
    pub bars_missiles: bool,
}

impl Shape {
    fn of(maneuver: Maneuver, ability: &Ability) -> Self {
        let mut shape = Self {
            maneuver,
            usage: ability.usage,
            to_hit: 0,
            armour: 0,
            changes_blows: false,
            changes_guard: false,
            meets_steps: false,
            opens: !ability.opening.steps.is_empty() || ability.opening.uses.is_some(),
            only_guards: ability.opening.steps.iter().all(only_guards),
            bars_move: ability.forbids.contains(&Ban::Move),
            bars_melee: ability.forbids.contains(&Ban::Melee),
            bars_missiles: ability.forbids.contains(&Ban::Missiles) || ability.usage.is_attack(),
        };
        ability.parts.iter().for_each(|part| shape.add(part));
        shape
    }

    fn add(&mut self, part: &Part) {
        for (stat, value) in &part.bonus {
            match (stat, value, stat.group()) {
                (Stat::ToHit, Formula::Number(bonus), _) if part.test.is_none() => self.to_hit += *bonus as i16,
                (Stat::AcBonus, Formula::Number(bonus), _) if part.test.is_none() => self.armour += *bonus as i16,
                (.., StatGroup::Aim | StatGroup::Force) => self.changes_blows = true,
                (.., StatGroup::Guard | StatGroup::Hide) => self.changes_guard = true,
                (.., StatGroup::Save | StatGroup::Body) => {}
            }
        }
        match part.trigger {
            Some(Trigger::FoeStepsIn) => self.meets_steps = true,
            Some(trigger) if trigger.is_own_attack() => self.changes_blows = true,
            Some(trigger) => self.changes_guard |= !trigger.is_timed(),
            None => {}
        }
    }

    /// The action that declares it alone.
    #[inline]
    pub fn action(self) -> Action {
        if self.usage == Use::Stance {
            Action::Declare { stance: Some(self.maneuver), plan: None }
        } else {
            Action::plan(Plan::Ability(self.maneuver))
        }
    }

    /// It is no more than its fixed bonuses, and leaves a unit its move and its blows.
    #[inline]
    pub fn is_flat(self) -> bool {
        !(self.changes_blows
            || self.changes_guard
            || self.meets_steps
            || self.opens
            || self.bars_move
            || self.bars_melee)
            && self.bars_missiles
            && !self.usage.is_attack()
    }

    /// It buys safety with blows.
    #[inline]
    pub fn is_defensive(self) -> bool {
        self.bars_melee || self.armour > 0 && self.to_hit < 0
    }

    /// It buys blows with safety, or stakes the round on one.
    #[inline]
    pub fn is_reckless(self) -> bool {
        self.usage.is_attack() || self.armour < 0
    }
}

/// By unit.
#[derive(Clone, Debug)]
pub struct Shapes {
    declared: Vec<Vec<Shape>>,
    /// The ways to attack that a charge bears on.
    charges: Vec<ManeuverSet>,
    /// Those that can do no more than make a foe drop its weapon.
    disarms: Vec<ManeuverSet>,
    free_actions: Vec<ManeuverSet>,
}

impl Shapes {
    pub fn new(encounter: &Encounter) -> Self {
        let of_unit = |unit| {
            let declared = encounter.abilities(unit).filter(|(_, ability)| ability.usage.is_declared());
            declared.map(|(maneuver, ability)| Shape::of(maneuver, ability)).collect()
        };
        let those = |test: fn(&Ability) -> bool| {
            let of_unit = |unit| encounter.abilities(unit).filter(|(_, it)| test(it)).map(|it| it.0).collect();
            encounter.units().map(of_unit).collect()
        };
        Self {
            declared: encounter.units().map(of_unit).collect(),
            charges: those(reads_charging),
            disarms: those(only_disarms),
            free_actions: those(|ability| matches!(ability.usage, Use::Action { is_free: true, .. })),
        }
    }

    #[inline]
    pub fn only_disarms(&self, unit: UnitId, way: Option<Maneuver>) -> bool {
        way.is_some_and(|way| self.disarms[unit.index()].contains(way))
    }

    #[inline]
    pub fn is_free(&self, unit: UnitId, action: Maneuver) -> bool {
        self.free_actions[unit.index()].contains(action)
    }

    #[inline]
    pub fn heeds_charges(&self, unit: UnitId, way: Option<Maneuver>) -> bool {
        way.is_some_and(|way| self.charges[unit.index()].contains(way))
    }

    #[inline]
    pub fn get(&self, unit: UnitId, maneuver: Maneuver) -> Option<&Shape> {
        self.declared[unit.index()].iter().find(|shape| shape.maneuver == maneuver)
    }

    /// A unit's declarations that pass a test.
    #[inline]
    pub fn those(&self, unit: UnitId, test: impl Fn(Shape) -> bool) -> ManeuverSet {
        self.declared[unit.index()].iter().filter(|&&shape| test(shape)).map(|shape| shape.maneuver).collect()
    }
}

fn only_guards(step: &Step) -> bool {
    let Step::Give { on: Who::Me, lasting } = step else { return false };
    let guards = |(stat, _): &(Stat, Formula)| {
        matches!(stat.group(), StatGroup::Guard | StatGroup::Hide) || *stat == Stat::PicksGround
    };
    let is_brief = lasting.until.iter().any(|ending| ending.is_timed());
    is_brief && lasting.parts.is_empty() && lasting.condition.is_none() && lasting.bonus.iter().all(guards)
}

fn reads_charging(ability: &Ability) -> bool {
    let mut found = false;
    for part in ability.parts.iter().chain([&ability.opening]) {
        part.visit_formulas(&mut |formula| found |= formula.has(|it| *it == Formula::Happening(Happening::Charging)));
    }
    found
}

fn only_disarms(ability: &Ability) -> bool {
    let does_more = |step: &Step| {
        !matches!(step, Step::If { .. } | Step::Test(_) | Step::Lose { on: Who::Other, gear: Gear::Weapon })
    };
    let needs_no_hit = |part: &Part| part.trigger.is_some_and(|it| it != Trigger::Hits);
    ability.is_harmless() && !ability.has_step(does_more) && !ability.parts.iter().any(needs_no_hit)
}
