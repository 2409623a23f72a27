//! What a description must keep to, for the rules to be able to play on from it.

use super::{Now, NowError, UnitNow};
use crate::ability::Opening;
use crate::setup::{Class, Condition, Entrance, Stat, limits};
use crate::{Encounter, Fate, Maneuver, Phase, Plan, State, Terrain, UnitId, UnitSet};

type Checked = Result<(), String>;

fn require(holds: bool, complaint: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(complaint()) }
}

fn at_most(times: u8) -> String {
    if times == 1 { "only once".into() } else { format!("only {times} times") }
}

impl NowError {
    pub(super) fn of_all(message: String) -> Self {
        Self { message, unit: None }
    }

    pub(super) fn of(encounter: &Encounter, unit: UnitId) -> impl Fn(String) -> Self {
        move |cause| Self { message: format!("`{}` {cause}", encounter.creature(unit).name), unit: Some(unit) }
    }
}

impl Now {
    pub(super) fn check(&self, encounter: &Encounter) -> Result<(), NowError> {
        self.check_names(encounter).and_then(|()| self.check_clock(encounter)).map_err(NowError::of_all)?;
        self.units.iter().try_for_each(|(&unit, it)| it.check(encounter, unit).map_err(NowError::of(encounter, unit)))
    }

    fn check_names(&self, encounter: &Encounter) -> Checked {
        let checked = self.morale_checked.iter().flatten().map(|(side, _)| side);
        let mut sides = self.order.iter().chain(&self.turn).chain(&self.surprised).chain(checked);
        let named_by = |(&unit, it): (&UnitId, &UnitNow)| {
            let dodged = it.plan.and_then(|plan| crate::Action::plan(plan).target());
            it.effects.iter().fold(it.marked_foes, |all, effect| all | effect.givers)
                | unit
                | dodged
                | it.focus.as_ref().map(|focus| focus.1)
        };
        let units = self.units.iter().map(named_by).fold(self.acted | self.acting, |all, more| all | more);
        let known = sides.all(|side| side.index() < encounter.sides().len())
            && units.iter().all(|unit| unit.index() < encounter.units().len());
        require(known, || "it names a side or a unit of another fight".into())
    }

    fn check_clock(&self, encounter: &Encounter) -> Checked {
        let last = encounter.setup().max_rounds;
        require((1..=last).contains(&self.round), || {
            format!("`round` must be from 1 to {last}, which is `max_rounds`, not {}", self.round)
        })?;
        let once = |side| self.order.iter().filter(|&&it| it == side).count() == 1;
        require(self.order.is_empty() || encounter.sides().all(once), || "`order` must name each side once".into())?;
        let is_begun = self.phase.is_some() || self.acting.is_some() || !self.acted.is_empty();
        require(!is_begun || !self.order.is_empty() || self.turn.is_some(), || {
            "give `order` or `turn`, since the round has begun".into()
        })?;
        let phases = Self::phases(encounter);
        require(self.phase.is_none_or(|phase| phases.contains(&phase)), || {
            let names: Vec<_> = phases.iter().map(|phase| phase.name()).collect();
            format!("under {} `phase` is one of: {}", encounter.rule_set().name, names.join(", "))
        })?;
        match self.overturned.iter().find(|&&square| encounter.map().terrain(square) != Terrain::Table) {
            Some(square) => Err(format!("there is no table at {square} to be overturned")),
            None => Ok(()),
        }
    }

    /// The phases in which a side makes choices, under an encounter's rules.
    pub fn phases(encounter: &Encounter) -> &'static [Phase] {
        use Phase::*;
        if encounter.is_phased() { &[Declare, Move, Followed, Magic, Melee, Late] } else { &[Turns] }
    }
}

impl UnitNow {
    fn check(&self, encounter: &Encounter, unit: UnitId) -> Checked {
        self.check_body(encounter, unit)?;
        self.check_gear(encounter, unit)?;
        self.check_declaration(encounter, unit)
    }

    fn check_body(&self, encounter: &Encounter, unit: UnitId) -> Checked {
        let (creature, most) = (encounter.creature(unit), limits::HIT_POINTS as i16);
        require(self.hp.is_none_or(|hp| (0..=most).contains(&hp)), || format!("must have 0 to {most} `hp`"))?;
        require(self.max_hp.is_none_or(|hp| (1..=most).contains(&hp)), || format!("must have 1 to {most} `max_hp`"))?;
        if let (Some(hp), Some(max_hp)) = (self.hp, self.max_hp) {
            require(hp <= max_hp, || format!("has {hp} `hp`, which is more than its `max_hp` of {max_hp}"))?;
        }
        require(self.fate != Some(Fate::Dead) || self.hp.is_none_or(|hp| hp == 0), || {
            "is dead, and so has 0 `hp`".into()
        })?;
        require(self.fate != Some(Fate::Awaited) || creature.entrance != Entrance::Start, || {
            "is there from the start, and so cannot be awaited".into()
        })?;
        require(self.at.is_none() || !encounter.is_mount(unit), || "is where its rider is: give that `at`".into())?;
        if self.lingers() {
            let may = encounter.rule_set().dying && creature.class != Class::Monster && !encounter.is_mount(unit);
            require(may, || "dies at 0 hit points: only Shadowdark's characters can be dying or stable".into())?;
            require(self.hp.is_none_or(|hp| hp == 0), || "is dying or stable, and so has 0 `hp`".into())?;
            require(self.dying != Some(0), || "must have at least 1 round to live".into())?;
        }
        require(self.dangling.is_some() || !self.is(Condition::Dangling), || {
            "needs the way to the drop, as in dangling = \"north\"".into()
        })?;
        require(self.dangling.is_none() || encounter.has(unit, Maneuver::Climb), || {
            "cannot be dangling, since it has no `climb`".into()
        })
    }

    fn check_gear(&self, encounter: &Encounter, unit: UnitId) -> Checked {
        let profile = encounter.profile(unit);
        let arm = |weapon: u8| profile.arms.get(usize::from(weapon)).ok_or("has no such weapon");
        for (&power, &used) in &self.used {
            let power = profile.creature.powers.get(usize::from(power)).ok_or("has no such power")?;
            require(used <= power.uses, || format!("can use `{}` {}", power.name, at_most(power.uses)))?;
        }
        for (name, &spent) in &self.spent {
            let counter = profile.abilities.counters.iter().find(|it| it.name == *name).ok_or("has no such ability")?;
            require(spent <= counter.most, || format!("can use `{name}` {}", at_most(counter.most)))?;
        }
        if let Some(name) = self.tallies.keys().find(|&name| encounter.tallies().all(|known| known != name)) {
            return Err(format!("cannot have a tally of `{name}`, which nothing here keeps"));
        }
        for (&weapon, &thrown) in &self.thrown {
            let (arm, most) = arm(weapon).map(|arm| (arm, arm.ammunition.map_or(0, |at| encounter.counters[at])))?;
            require(thrown <= most, || format!("can throw `{}` {}", arm.label, at_most(most)))?;
        }
        for &weapon in &self.dropped {
            let arm = arm(weapon)?;
            require(!arm.weapon.natural, || format!("cannot drop `{}`", arm.label))?;
        }
        let switched_to = match self.plan {
            Some(Plan::SwitchWeapon(weapon)) if weapon != profile.main_weapon => Some(weapon),
            _ => None,
        };
        for weapon in self.drawn.into_iter().chain(switched_to) {
            let arm = arm(weapon)?;
            require(profile.spares >> weapon & 1 != 0, || format!("has no spare `{}` to draw", arm.label))?;
        }
        require(self.attacks_made <= 32, || "cannot have made more than 32 attacks".into())
    }

    fn check_declaration(&self, encounter: &Encounter, unit: UnitId) -> Checked {
        let declared = crate::Action::Declare { stance: self.stance, plan: self.plan }.maneuvers();
        if let Some(lacked) = (declared - encounter.maneuvers(unit)).iter().next() {
            return Err(format!("cannot declare `{}`", encounter.name_of(lacked)));
        }
        let abilities = &encounter.profile(unit).abilities;
        let is_among = |openings: &[Opening], maneuver| openings.iter().any(|opening| opening.maneuver == maneuver);
        require(self.stance.is_none_or(|stance| is_among(&abilities.stances, stance)), || "has no such stance".into())?;
        match self.plan {
            Some(Plan::Cast(power)) => {
                let power = encounter.creature(unit).powers.get(usize::from(power));
                require(power.is_some_and(|it| Maneuver::using(it.source) == Maneuver::Cast), || {
                    "has no such spell".into()
                })
            }
            Some(Plan::Ability(maneuver)) => {
                require(is_among(&abilities.plans, maneuver), || "has no such declaration".into())
            }
            Some(Plan::Dodge(foe)) => require(encounter.foes(unit).contains(foe), || "can dodge only a foe".into()),
            Some(Plan::Parry(count)) => require(count <= 32, || "cannot have more than 32 parries".into()),
            _ => Ok(()),
        }
    }

    pub(super) fn is(&self, condition: Condition) -> bool {
        self.conditions.iter().flatten().any(|&it| it == condition)
    }

    /// Whether it lies on the board at 0 hit points.
    pub(super) fn lingers(&self) -> bool {
        self.dying.is_some() || self.is(Condition::Dying) || self.is(Condition::Stable)
    }
}

impl State<'_> {
    /// Whether a unit that has been put on the board can be there, among those that were put there before it.
    pub(super) fn check_place(&self, unit: UnitId, earlier: UnitSet) -> Checked {
        let (encounter, me) = (self.encounter, self.footprint(unit));
        let flies = self.body(unit).creature.fly.is_some() || encounter.has_bonus(Stat::Fly);
        require(encounter.map().fits(me.at, me.size, flies), || format!("cannot stand at {}", me.at))?;
        match earlier.iter().find(|&other| self.distance(unit, other) == 0) {
            Some(other) => Err(format!("is on the same square as `{}`", encounter.creature(other).name)),
            None => Ok(()),
        }
    }
}
