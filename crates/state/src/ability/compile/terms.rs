//! Turns formulas into terms, working out what cannot change in this fight.

use beleaguer_input::names;
use beleaguer_rules::{Feature, Filter, Formula, Happening, Operator, Property, Quality, Surface, Trigger, Who};

use super::Compiler;
use crate::ability::program::{Register, Term};
use crate::encounter::{admits, kinds_mask};
use crate::setup::{Creature, Light};
use crate::{Terrain, UnitSet};

/// The faces of a d20 that can start a band.
const ALL_FACES: u32 = (1 << 21) - 4;

impl Compiler<'_> {
    pub(super) fn term(&mut self, formula: &Formula) -> Term {
        match formula {
            Formula::Number(number) => Term::Number(*number),
            Formula::Dice(_) | Formula::WeaponDice => Term::Register(Register::Value),
            Formula::Unit(who, feature) => self.feature(*who, feature),
            Formula::Happening(happening) => self.happening(*happening),
            Formula::Weapon(quality) if self.at.is_own_attack && !self.has_weapon(*quality) => Term::Number(0),
            Formula::Weapon(quality) => Term::Weapon(*quality),
            Formula::Kind(kind) => Term::Kind(kinds_mask([*kind])),
            Formula::Note(name) => Term::Note(self.note(Some(name))),
            Formula::Not(inner) => match self.term(inner) {
                Term::Number(holds) => Term::Number((holds == 0).into()),
                inner => Term::Not(Box::new(inner)),
            },
            Formula::Both(operator, parts) => self.joined(*operator, parts),
            Formula::If(parts) => match self.term(&parts[0]) {
                Term::Number(holds) => self.term(&parts[if holds != 0 { 1 } else { 2 }]),
                test => Term::If(Box::new([test, self.term(&parts[1]), self.term(&parts[2])])),
            },
            Formula::Count(who, camp, feet, test) => match self.term(test) {
                Term::Number(0) => Term::Number(0),
                test => Term::Count { who: *who, camp: *camp, squares: feet / 5, test: Box::new(test) },
            },
        }
    }

    fn joined(&mut self, operator: Operator, [left, right]: &[Formula; 2]) -> Term {
        let is_natural = |part: &Formula| *part == Formula::Happening(Happening::Natural);
        if operator.compares() && is_natural(left) != is_natural(right) {
            let other = self.term(if is_natural(left) { right } else { left });
            let natural = Term::Happening(Happening::Natural);
            let holds = |face: i32, limit| {
                if is_natural(left) { operator.apply(face, limit) } else { operator.apply(limit, face) }
            };
            // The solver need tell apart only the faces on either side of a fixed limit.
            self.read_faces(match other {
                Term::Number(limit) => {
                    (2..=20).filter(|&face| holds(face, limit) != holds(face - 1, limit)).map(|face| 1 << face).sum()
                }
                _ => ALL_FACES,
            });
            return if is_natural(left) { both(operator, natural, other) } else { both(operator, other, natural) };
        }
        match (operator, self.term(left)) {
            (Operator::And, Term::Number(0)) => Term::Number(0),
            (_, left) => both(operator, left, self.term(right)),
        }
    }

    fn read_faces(&mut self, faces: u32) {
        // A limit that no face crosses must still find the roll, and not the figure for none.
        self.out.faces |= faces | 2;
        self.program.reads_faces = true;
        self.out.faces_gate.widen(self.at.source.gate);
    }

    fn happening(&mut self, happening: Happening) -> Term {
        match happening {
            Happening::Rolled => return Term::Register(Register::Rolled),
            Happening::Dark => return Term::Number((self.encounter.setup().light == Light::Dark).into()),
            Happening::Daylight => return Term::Number((self.encounter.setup().light == Light::Daylight).into()),
            Happening::Natural | Happening::Margin => self.read_faces(ALL_FACES),
            Happening::Charging => self.out.reads.charging |= !self.at.trigger.is_some_and(Trigger::is_step),
            _ => {}
        }
        Term::Happening(happening)
    }

    fn feature(&mut self, who: Who, feature: &Feature) -> Term {
        let encounter = self.encounter;
        let creature = encounter.creature(self.unit);
        let is_me = who == Who::Me;
        match feature {
            Feature::Plain(property) => self.property(who, *property),
            Feature::Tally(name) => Term::Tally(who, self.program.tally(name)),
            Feature::Score(score) if is_me && !self.program.drains => Term::Number(creature.score(*score).into()),
            Feature::Score(score) => Term::Score(who, *score),
            Feature::Modifier(score) if is_me && !self.program.drains => {
                Term::Number(encounter.profile(self.unit).modifier(*score).into())
            }
            Feature::Modifier(score) => Term::Modifier(who, *score),
            Feature::Class(class) => self.among(who, |it| it.class.classic() == class.classic()),
            Feature::Mind(mind) => self.among(who, |it| it.mind == *mind),
            Feature::Condition(condition) => Term::Condition(who, *condition),
            Feature::Is(name) => self.is(who, name),
            Feature::Wields(quality) if is_me && !self.has_weapon(*quality) => Term::Number(0),
            Feature::Wields(quality) => {
                self.out.reads.the_round = true;
                Term::Wields(who, *quality)
            }
            Feature::Beside(surface) => {
                let terrain = terrain_of(*surface);
                let mut ground = encounter.map().squares().map(|square| encounter.map().terrain(square));
                // All around the map is wall.
                if terrain == Terrain::Wall || ground.any(|it| it == terrain) {
                    Term::Beside(who, terrain)
                } else {
                    Term::Number(0)
                }
            }
        }
    }

    fn property(&mut self, who: Who, property: Property) -> Term {
        let creature = self.encounter.creature(self.unit);
        match property {
            Property::MaxHp => self.note_max_hp(who),
            Property::Moved => self.program.reads_moves = true,
            _ => {}
        }
        self.out.reads.the_round |= matches!(property, Property::AttacksMade | Property::Moved | Property::Withdrawing);
        match property {
            Property::Seen | Property::Sees if !self.program.hides => Term::Number(1),
            _ if who != Who::Me => Term::Property(who, property),
            Property::Level if !self.program.drains => Term::Number(creature.level.dice.into()),
            Property::HasAttacks => Term::Number(self.encounter.has_attacks(self.unit).into()),
            Property::Mounted if creature.mount.is_none() => Term::Number(0),
            Property::Shield if creature.shield.is_none() => Term::Number(0),
            _ => Term::Property(who, property),
        }
    }

    pub(super) fn note_max_hp(&mut self, who: Who) {
        self.out.reads.max_hp |= who == Who::Me;
        self.out.reads.max_hp_of_others |= who != Who::Me;
    }

    fn is(&mut self, who: Who, name: &str) -> Term {
        let rulebook = &self.encounter.setup().rulebook;
        let is_declared = |ability: &beleaguer_rules::Ability| ability.usage.is_declared();
        let declared = rulebook.find(name).filter(|&it| rulebook.ability(it).is_none_or(is_declared));
        let charms = self.encounter.charms.named(name);
        let is_named = |it: &Creature| {
            let has_trait = declared.is_none() && charms == 0 && it.tags.iter().any(|tag| names::same(tag, name));
            has_trait || it.counts_as(name) || names::same(it.kind(), name) || names::same(&it.name, name)
        };
        if declared.is_none() && charms == 0 {
            return self.among(who, is_named);
        }
        self.out.reads.the_round |= declared.is_some();
        Term::Is { who, units: self.units(is_named), declared, charms }
    }

    pub(super) fn filter(&mut self, who: Who, filter: &Filter) -> Term {
        let is_admitted = self.among(who, |it| admits(filter, it));
        let is_affected = Term::Not(Box::new(Term::Unaffected(who, self.at.nature)));
        let is_admitted =
            if filter.kinds.is_empty() { is_admitted } else { both(Operator::And, is_admitted, is_affected) };
        let is_free = Term::Not(Box::new(Term::Property(who, Property::Engaged)));
        if filter.unengaged { both(Operator::And, is_admitted, is_free) } else { is_admitted }
    }

    fn units(&self, test: impl Fn(&Creature) -> bool) -> UnitSet {
        self.encounter.units().filter(|&unit| test(self.encounter.creature(unit))).collect()
    }

    fn among(&self, who: Who, test: impl Fn(&Creature) -> bool) -> Term {
        if who == Who::Me {
            return Term::Number(test(self.encounter.creature(self.unit)).into());
        }
        match self.units(test) {
            UnitSet::NONE => Term::Number(0),
            units => Term::Is { who, units, declared: None, charms: 0 },
        }
    }

    fn has_weapon(&self, quality: Quality) -> bool {
        self.encounter.profile(self.unit).arms.iter().any(|arm| arm.is(quality))
    }
}

/// Two terms joined, or what that always comes to.
pub(super) fn both(operator: Operator, left: Term, right: Term) -> Term {
    use Operator::*;
    match (operator, left, right) {
        (_, Term::Number(left), Term::Number(right)) => Term::Number(operator.apply(left, right)),
        (And, Term::Number(0), _) | (And, _, Term::Number(0)) => Term::Number(0),
        (And, Term::Number(_), other) | (And, other, Term::Number(_)) => other,
        (Or, Term::Number(0), other) | (Or | Plus | Minus, other, Term::Number(0)) => other,
        (Or, Term::Number(_), _) | (Or, _, Term::Number(_)) => Term::Number(1),
        (Or, Term::Kind(left), Term::Kind(right)) => Term::Kind(left | right),
        (_, left, right) => Term::Both(operator, Box::new([left, right])),
    }
}

fn terrain_of(surface: Surface) -> Terrain {
    match surface {
        Surface::Sand => Terrain::Sand,
        Surface::Water => Terrain::Water,
        Surface::Rough => Terrain::Rough,
        Surface::Wall => Terrain::Wall,
        Surface::Table => Terrain::Table,
        Surface::Chasm => Terrain::Chasm,
    }
}
