//! What a term comes to in a position.

use beleaguer_rules::{Camp, DamageKind, Happening, Operator, Property, Stat, Who};

use super::Nature;
use super::program::{Register, Term, TermId};
use crate::combat::Notes;
use crate::encounter::kinds_mask;
use crate::setup::limits::NOTES;
use crate::state::Flags;
use crate::{Blow, Maneuver, Phase, Plan, State, Style, UnitId, UnitSet};

/// All that a formula can read, beside the position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Scope {
    pub me: UnitId,
    pub other: Option<UnitId>,
    pub blow: Option<Blow>,
    /// The charm whose part or bonus this is.
    pub charm: Option<u8>,
    /// That of the damage or the effect, if it is no blow's.
    pub nature: Nature,
    pub amount: i16,
    pub rolled: i16,
    pub value: i16,
    pub casting: i16,
    /// The other is a foe that has come a charge's distance.
    pub is_charged: bool,
}

impl Scope {
    #[inline]
    pub const fn of(me: UnitId) -> Self {
        Self {
            me,
            other: None,
            blow: None,
            charm: None,
            nature: Nature::PLAIN,
            amount: 0,
            rolled: 0,
            value: 0,
            casting: 10,
            is_charged: false,
        }
    }

    /// For a unit that makes an attack, meets it, or sees an ally meet it.
    #[inline]
    pub fn in_blow(me: UnitId, blow: Blow) -> Self {
        let other = if me == blow.attacker { blow.target } else { blow.attacker };
        Self { other: Some(other), blow: Some(blow), ..Self::of(me) }
    }

    #[inline]
    pub fn unit(&self, who: Who) -> Option<UnitId> {
        match who {
            Who::Me => Some(self.me),
            Who::Other => self.other,
            Who::Ally => self.blow.map(|blow| blow.target),
        }
    }

    /// Of the two units, the one that is not this.
    pub fn other_than(&self, unit: UnitId) -> Option<UnitId> {
        if unit == self.me { self.other.filter(|&other| other != unit) } else { Some(self.me) }
    }

    /// Where the unit's notes stand among the attack's.
    #[inline]
    pub fn own_marks(&self, marks: u16) -> u16 {
        if self.blow.is_some_and(|blow| blow.attacker == self.me) { marks } else { marks << NOTES }
    }
}

impl State<'_> {
    #[inline]
    pub(super) fn figure(&self, term: TermId, scope: &Scope) -> i16 {
        self.value(self.encounter.program.term(term), scope).clamp(-10_000, 10_000) as i16
    }

    #[inline]
    pub(super) fn passes(&self, test: &Option<Term>, scope: &Scope) -> bool {
        test.as_ref().is_none_or(|test| self.value(test, scope) != 0)
    }

    #[inline]
    pub(super) fn value(&self, term: &Term, scope: &Scope) -> i32 {
        match *term {
            Term::Number(number) => number,
            Term::Register(Register::Value) => scope.value.into(),
            _ => self.work_out(term, scope),
        }
    }

    fn work_out(&self, term: &Term, scope: &Scope) -> i32 {
        let encounter = self.encounter;
        let of = |who, fact: &dyn Fn(UnitId) -> i32| scope.unit(who).map_or(0, fact);
        match *term {
            Term::Number(number) => number,
            Term::Register(Register::Rolled) => scope.rolled.into(),
            Term::Register(Register::Value) => scope.value.into(),
            Term::Property(who, property) => scope.unit(who).map_or(0, |unit| self.property(unit, property, scope)),
            Term::Score(who, score) => of(who, &|unit| self.score(unit, score).into()),
            Term::Modifier(who, score) => of(who, &|unit| self.modifier(unit, score).into()),
            Term::Condition(who, condition) => of(who, &|unit| self.is(unit, condition).into()),
            Term::Wields(who, quality) => {
                of(who, &|unit| self.blows_left(unit).any(|weapon| encounter.arm(unit, weapon).is(quality)).into())
            }
            Term::Beside(who, terrain) => of(who, &|unit| {
                (self.present().contains(unit) && self.terrain_around(unit, terrain).next().is_some()).into()
            }),
            Term::Is { who, units, declared, charms } => scope.unit(who).map_or(0, |unit| {
                let has_declared = || declared.is_some_and(|maneuver| self.has_declared(unit, maneuver, scope));
                (units.contains(unit) || self.unit(unit).charms & charms != 0 || has_declared()).into()
            }),
            Term::Save(who, save, nature) => of(who, &|unit| self.save_needs(unit, save, nature).into()),
            Term::SaveBonus(who, nature) => of(who, &|unit| self.save_bonus(unit, nature).into()),
            Term::Unaffected(who, nature) => of(who, &|unit| self.is_unaffected(unit, scope.me, nature).into()),
            Term::Tally(who, tally) => of(who, &|unit| self.tally(unit, tally).into()),
            Term::Weakening(stat) => self.weakening(stat, scope).into(),
            Term::HasRunOut => scope.charm.is_some_and(|charm| self.rounds_left(scope.me, charm) == 0).into(),
            Term::Happening(happening) => self.happening(happening, scope),
            Term::Weapon(quality) => {
                scope.blow.is_some_and(|it| encounter.arm(it.attacker, it.weapon).is(quality)).into()
            }
            Term::Kind(kinds) => (scope.blow.map_or(scope.nature.kinds, |it| self.kinds_of(it)) & kinds != 0).into(),
            Term::Note(mark) => scope.blow.is_some_and(|blow| blow.marks & scope.own_marks(mark) != 0).into(),
            Term::Not(ref inner) => (self.value(inner, scope) == 0).into(),
            Term::Both(operator, ref parts) => match (operator, self.value(&parts[0], scope)) {
                (Operator::And, 0) => 0,
                (Operator::Or, 1..) => 1,
                (_, left) => operator.apply(left, self.value(&parts[1], scope)),
            },
            Term::If(ref parts) => self.value(&parts[if self.value(&parts[0], scope) != 0 { 1 } else { 2 }], scope),
            Term::Count { who, camp, squares, ref test } => of(who, &|unit| {
                let passes = |other| self.value(test, &Scope { other: Some(other), ..*scope }) != 0;
                (self.around(unit, camp, squares) & self.able()).filter(passes).len() as i32
            }),
        }
    }

    #[inline]
    fn kinds_of(&self, blow: Blow) -> u32 {
        let is_enchanted = blow.is(Notes::ENCHANTED) || self.figure_of(blow.attacker, Stat::MagicWeapons) != 0;
        self.encounter.arm(blow.attacker, blow.weapon).kinds | kinds_mask(is_enchanted.then_some(DamageKind::Magic))
    }

    /// In a forecast of what a declaration would do, allies that have yet to declare are taken to join in.
    fn has_declared(&self, unit: UnitId, maneuver: Maneuver, scope: &Scope) -> bool {
        let it = self.unit(unit);
        let is_imagined = || scope.blow.is_some_and(|blow| [blow.maneuver, blow.guard].contains(&Some(maneuver)));
        let may_join = || (self.waiting() | scope.me).contains(unit) && self.encounter.has(unit, maneuver);
        it.stance == Some(maneuver)
            || it.plan.is_some_and(|plan| plan.maneuver() == maneuver)
            || self.phase() == Phase::Declare && is_imagined() && may_join()
    }

    /// The other units of a camp that are within so many squares of a unit, and that it can see or touch.
    /// What is in its grip is always among them.
    pub(super) fn around(&self, unit: UnitId, camp: Camp, squares: u16) -> UnitSet {
        if !self.present().contains(unit) {
            return UnitSet::NONE;
        }
        let me = self.footprint(unit);
        let grid = &self.encounter.grid;
        let near =
            (self.within(me, squares) & self.open_to_attack_by(unit) | self.held_by(unit)) - self.with_mount(unit);
        let near = match camp {
            Camp::Foes => near & self.encounter.foes(unit),
            Camp::Allies => near - self.encounter.foes(unit),
            Camp::All => near,
        };
        near.filter(|other| match squares {
            _ if self.grips(unit, other) => true,
            0 | 1 => grid.reaches(me, self.footprint(other), 1),
            _ => grid.walls.in_sight(me, self.footprint(other)),
        })
    }

    fn property(&self, unit: UnitId, property: Property, scope: &Scope) -> i32 {
        let creature = self.encounter.creature(unit);
        let it = self.unit(unit);
        match property {
            Property::Hp => it.hp.into(),
            Property::Level => self.level(unit).into(),
            Property::Armour => self.encounter.worn_armour(unit).into(),
            Property::Hostile => self.encounter.foes(scope.me).contains(unit).into(),
            Property::Aac => creature.aac.into(),
            Property::AttackBonus => creature.attack_bonus.into(),
            Property::Weight => self.weight(unit) as i32,
            Property::Speed => creature.speed.max(creature.fly.unwrap_or(0)).into(),
            Property::Large => (creature.squares > 1).into(),
            Property::Flies => (creature.fly.is_some() || self.figure_of(unit, Stat::Fly) > 0).into(),
            Property::HasAttacks => self.encounter.has_attacks(unit).into(),
            Property::Helpless => it.is_helpless().into(),
            Property::Surprised => self.is_surprised(self.encounter.side_of(unit)).into(),
            _ if !self.present().contains(unit) => 0,
            Property::MaxHp => it.max_hp.into(),
            Property::Height => 5 * i32::from(self.encounter.map().top(it.at, it.size)),
            Property::Distance if self.present().contains(scope.me) => 5 * i32::from(self.distance(scope.me, unit)),
            Property::Distance => 0,
            Property::AttacksMade => it.blows.into(),
            Property::Engagers => self.engagers(unit).len() as i32,
            Property::Able => self.able().contains(unit).into(),
            Property::Engaged => (!self.engagers(unit).is_empty()).into(),
            Property::Flanked => self.is_between_foes(unit).into(),
            Property::Mounted => it.is(Flags::MOUNTED).into(),
            Property::Shield => self.has_shield(unit).into(),
            Property::Armed => self.weapon_to_drop(unit).is_some().into(),
            Property::Moved => it.is(Flags::WALKED).into(),
            Property::Withdrawing => matches!(it.plan, Some(Plan::Withdraw | Plan::Disengage)).into(),
            Property::FoeInRange if !self.contacts[unit].is_empty() => 1,
            Property::FoeInRange => {
                let in_range = self.within(it.footprint(), self.speed(unit) + u16::from(it.reach));
                (!(in_range & self.encounter.foes(unit)).is_empty()).into()
            }
            Property::AtExit => it.footprint().squares().any(|at| self.encounter.map().is_way_out(at)).into(),
            Property::Holding => (!self.held_by(unit).is_empty()).into(),
            Property::Held => self.grips(scope.me, unit).into(),
            Property::Seen => self.sees(scope.me, unit).into(),
            Property::Sees => self.sees(unit, scope.me).into(),
            Property::Giver => scope.charm.is_some_and(|charm| self.givers(scope.me, charm).contains(unit)).into(),
        }
    }

    fn happening(&self, happening: Happening, scope: &Scope) -> i32 {
        let is_new = |charm: u8| self.unit(scope.me).charms & self.encounter.charms.twins_of(1 << charm) != 0;
        let blow = match (happening, scope.blow) {
            (Happening::Amount, _) => return scope.amount.into(),
            (Happening::Rolled, _) => return scope.rolled.into(),
            (Happening::CastingRoll, _) => return scope.casting.into(),
            (Happening::New, _) => return scope.charm.is_some_and(is_new).into(),
            (Happening::Tier, _) => return scope.nature.tier.into(),
            (Happening::DiceCount, None) => return scope.nature.dice.into(),
            (Happening::Charging, None) => return scope.is_charged.into(),
            (_, None) => return 0,
            (_, Some(blow)) => blow,
        };
        let arm = || self.encounter.arm(blow.attacker, blow.weapon);
        match happening {
            Happening::Melee => (!blow.style.is_ranged()).into(),
            Happening::Missile => blow.style.is_ranged().into(),
            Happening::Thrown => (blow.style == Style::Thrown).into(),
            Happening::Fired => (blow.style == Style::Fired).into(),
            Happening::Group => (blow.style == Style::Group).into(),
            Happening::Charging => blow.is(Notes::CHARGE).into(),
            Happening::SecondHit => blow.is(Notes::SECOND_HIT).into(),
            Happening::PlainAttack => blow.is(Notes::BESIDE_PLAIN).into(),
            Happening::NaturalWeapon => arm().weapon.natural.into(),
            Happening::TwoHanded => arm().weapon.two_handed.into(),
            Happening::WeaponMax => arm().mastered.dice.max(),
            Happening::WeaponMagic => arm().weapon.magic.into(),
            Happening::MetalWeapon => {
                (!arm().weapon.natural && arm().kinds & kinds_mask([DamageKind::Wood]) == 0).into()
            }
            Happening::DiceCount => arm().mastered.dice.count().into(),
            Happening::Margin => i32::from(blow.natural) - i32::from(self.odds(blow).needs),
            Happening::Natural => blow.natural.into(),
            _ => 1,
        }
    }
}
