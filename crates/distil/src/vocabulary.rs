//! The rules that each kind of creature could have, given the fight, its mind and its temperament.

use beleaguer_cards::{Card, Deed, Foe, Rule, Sight, Target, Test};
use beleaguer_heuristic::Character;
use beleaguer_state::setup::{Area, Mind, Targets, Temperament};
use beleaguer_state::{Encounter, Maneuver, SideId, UnitId, UnitSet};

pub(crate) struct Vocabulary {
    pub kinds: Vec<Kind>,
}

pub(crate) struct Kind {
    pub name: String,
    pub units: UnitSet,
    /// Rules without their tests.
    pub deeds: Vec<Rule>,
    pub tests: Vec<Test>,
    /// The rules that its card starts with whatever they cost, since they are its nature.
    pub habits: Vec<Rule>,
}

impl Vocabulary {
    pub fn new(encounter: &Encounter, side: SideId) -> Self {
        let kind = |(name, units): (&str, UnitSet)| {
            let unit = units.first().unwrap_or_default();
            let (deeds, tests) = (deeds(encounter, unit), tests(encounter, unit));
            Kind { name: name.into(), units, deeds, tests, habits: habits(encounter, unit) }
        };
        Self { kinds: kinds(encounter, encounter.members(side)).into_iter().map(kind).collect() }
    }

    pub fn first_card(&self) -> Card {
        let mut card = Card::new(self.kinds.iter().map(|kind| kind.name.clone()));
        card.creatures.iter_mut().zip(&self.kinds).for_each(|(orders, kind)| orders.rules.clone_from(&kind.habits));
        card
    }
}

fn kinds(encounter: &Encounter, mut units: UnitSet) -> Vec<(&str, UnitSet)> {
    let next = || {
        let name = encounter.creature(units.first()?).kind();
        let alike = units.filter(|unit| encounter.creature(unit).kind() == name);
        units -= alike;
        Some((name, alike))
    };
    std::iter::from_fn(next).collect()
}

fn habits(encounter: &Encounter, unit: UnitId) -> Vec<Rule> {
    let creature = encounter.creature(unit);
    let mut flight = Rule::new(Deed::Flee);
    flight.tests.push(Test::at_most(Sight::Health, 50));
    Vec::from_iter((creature.temperament == Temperament::Timid && creature.mind != Mind::Mindless).then_some(flight))
}

fn deeds(encounter: &Encounter, unit: UnitId) -> Vec<Rule> {
    use Deed::*;
    let (creature, options) = (encounter.creature(unit), encounter.setup().options);
    let maneuvers = encounter.maneuvers(unit) - Character::new(encounter).scorned_by(encounter, unit);
    let has = |maneuver| maneuvers.contains(maneuver);
    let (thinks, plans) = (creature.mind != Mind::Mindless, creature.mind == Mind::Intelligent);
    let falls_back = thinks && creature.temperament != Temperament::Fierce;
    let suits = |deed: &Deed| match deed {
        Flank => thinks && (options.flanking || options.high_ground),
        Hold | StandOff => thinks,
        TakeNarrows => plans,
        Withdraw | Flee => falls_back,
        _ => deed.needs_one_of().iter().copied().any(has),
    };
    let tricks =
        encounter.abilities(unit).filter(|&(maneuver, it)| has(maneuver) && it.is_chosen() && !it.is_plain_blow());
    let all = Deed::built_in().filter(suits).chain(tricks.map(|(_, ability)| Deed::using(ability)));
    let mut rules = Vec::new();
    for deed in all {
        rules.extend(if deed.has_target() {
            on_each_target(encounter, unit, &Rule::new(deed))
        } else {
            vec![Rule::new(deed)]
        });
    }
    for power in creature.powers.iter().filter(|power| has(Maneuver::using(power.source)) && !power.effects.is_empty())
    {
        let mut rule = Rule::new(Deed::Use);
        rule.power = Some(power.name.clone());
        let picks_a_foe = power.effects.iter().all(|it| it.area == Area::One && it.targets != Targets::Allies);
        rules.extend(if picks_a_foe { on_each_target(encounter, unit, &rule) } else { vec![rule] });
    }
    rules
}

/// The mindless go for the nearest. Animals can tell the weak and the beset, but not armour, nor one calling from another.
fn on_each_target(encounter: &Encounter, unit: UnitId, rule: &Rule) -> Vec<Rule> {
    use Target::*;
    let foes = encounter.foes(unit).filter(|foe| !encounter.is_mount(foe));
    let (targets, sorts): (&[Target], &[Foe]) = match encounter.creature(unit).mind {
        _ if foes.len() == 1 => (&[Nearest], &[]),
        Mind::Mindless => (&[Nearest], &[]),
        Mind::Animal => (&[Nearest, Weakest, Busiest], &[]),
        _ if kinds(encounter, foes).len() == 1 => (&[Nearest, Weakest, Strongest, Busiest], &[]),
        _ => (&[Nearest, Weakest, Strongest, Softest, Busiest], &Foe::ALL),
    };
    let aimed = |target, foe| {
        let mut rule = rule.clone();
        (rule.target, rule.foe) = (Some(target), foe);
        rule
    };
    let mut rules = Vec::from_iter(targets.iter().map(|&target| aimed(target, None)));
    for &sort in sorts {
        match foes.filter(|foe| sort.fits(encounter.creature(foe))).len() {
            count if count == 0 || count == foes.len() => {}
            1 => rules.push(aimed(Nearest, Some(sort))),
            _ => rules.extend([Weakest, Softest].map(|target| aimed(target, Some(sort)))),
        }
    }
    rules
}

/// Each is there with its opposite.
fn tests(encounter: &Encounter, unit: UnitId) -> Vec<Test> {
    use Sight::*;
    let friends = encounter.members(encounter.side_of(unit)).len() as i32;
    let foes = encounter.foes(unit).filter(|foe| !encounter.is_mount(foe));
    let mut armours: Vec<_> = foes.iter().map(|foe| i32::from(encounter.creature(foe).aac)).collect();
    armours.sort_unstable();
    armours.dedup();
    let foes = foes.len() as i32;
    let up_to =
        |sight, most: i32, steps: &[i32]| Vec::from_iter(steps.iter().filter(|&&it| it <= most).map(|&it| (sight, it)));
    let mut cuts = vec![(FoesOnYou, 1), (FoesInRange, 1)];
    if encounter.creature(unit).mind != Mind::Mindless {
        cuts.extend([(Health, 51), (Health, 100), (FoeHealth, 51), (FoeHealth, 100), (Threats, 1), (First, 1)]);
        cuts.extend([up_to(FoesOnYou, foes, &[2, 3]), up_to(FriendsInRange, friends, &[2, 3, 4])].concat());
        cuts.extend([up_to(Friends, friends, &[2]), up_to(Foes, foes, &[2]), up_to(Threats, foes, &[3])].concat());
        cuts.extend([(Odds, 0), (Odds, 1)].into_iter().filter(|_| friends + foes > 2));
    }
    if encounter.creature(unit).mind == Mind::Intelligent {
        cuts.extend([(Round, 2), (Round, 3), (Round, 5), (FoeDistance, 25), (FoeDistance, 45)]);
        cuts.extend([up_to(Friends, friends, &[4]), up_to(Foes, foes, &[3])].concat());
        cuts.extend(armours.into_iter().skip(1).map(|armour| (FoeArmour, armour)));
    }
    let both = |(sight, least)| {
        [Test::at_least(sight, least), Test::at_most(sight, least - if sight == FoeDistance { 5 } else { 1 })]
    };
    cuts.into_iter().flat_map(both).collect()
}
