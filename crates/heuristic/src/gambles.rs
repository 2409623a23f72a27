//! Ways to attack that only trade one spread of damage for another. Their odds are slow to work out and seldom win,
//! so a table says when they are worth a look.

use beleaguer_rules::{Ability, Feature, Formula, Happening, Lasting, Part, Stat, Step, Use, Who};
use beleaguer_state::setup::Creature;
use beleaguer_state::{Blow, Encounter, Maneuver, Square, State, Style, UnitId};

/// One that does this share of a plain blow's damage may beat it, by its better chance to kill.
const NEAR_ENOUGH: f32 = 0.97;
/// One that can hamper its maker must do this many times as much.
const WORTH_A_RISK: f32 = 1.15;

#[derive(Clone, Debug)]
pub(crate) struct Gambles {
    /// For each unit, the first of the run of like units that it is in.
    likes: Vec<UnitId>,
    /// By unit.
    gambles: Vec<Vec<Gamble>>,
}

#[derive(Clone, Debug)]
struct Gamble {
    maneuver: Maneuver,
    /// By foe: the best chance to hit with a plain blow at which it is still worth a look.
    pays_up_to: Vec<f32>,
}

impl Gambles {
    pub fn new(start: &State) -> Self {
        let encounter = start.encounter();
        let likes = likes(encounter);
        let is_first = |unit: UnitId| likes[unit.index()] == unit;
        let gamble = |unit, maneuver| {
            let is_wanted = |foe| is_first(foe) && encounter.foes(unit).contains(foe);
            let against = |foe| if is_wanted(foe) { pays_up_to(start, unit, maneuver, foe) } else { 1.0 };
            Gamble { maneuver, pays_up_to: encounter.units().map(against).collect() }
        };
        let of_unit = |unit| {
            let gambles = encounter.abilities(unit).filter(|(_, ability)| is_first(unit) && is_gamble(ability));
            gambles.map(|(maneuver, _)| gamble(unit, maneuver)).collect()
        };
        let gambles = encounter.units().map(of_unit).collect();
        Self { likes, gambles }
    }

    /// Whether two units have the same figures.
    #[inline]
    pub fn are_alike(&self, one: UnitId, other: UnitId) -> bool {
        self.likes[one.index()] == self.likes[other.index()]
    }

    /// Whether a blow is made in a way that cannot do as well as a plain one.
    #[inline]
    pub fn is_hopeless(&self, state: &State, blow: Blow) -> bool {
        let (unit, foe) = (self.likes[blow.attacker.index()], self.likes[blow.target.index()]);
        let gamble = self.gambles[unit.index()].iter().find(|it| Some(it.maneuver) == blow.maneuver);
        let plain = Blow::new(blow.attacker, blow.weapon, blow.target, Style::Plain);
        gamble.is_some_and(|it| !blow.style.is_ranged() && state.hit_chance(plain) > it.pays_up_to[foe.index()])
    }
}

/// For each unit, the first of the run of like units that it is in.
pub(crate) fn likes(encounter: &Encounter) -> Vec<UnitId> {
    let figures = |unit| {
        let mut creature: Creature = encounter.creature(unit).clone();
        (creature.name, creature.at) = (String::new(), Square::new(0, 0));
        (encounter.side_of(unit), creature)
    };
    let mut likes: Vec<UnitId> = Vec::new();
    for unit in encounter.units() {
        likes.push(likes.last().copied().filter(|&last| figures(last) == figures(unit)).unwrap_or(unit));
    }
    likes
}

fn pays_up_to(start: &State, unit: UnitId, maneuver: Maneuver, foe: UnitId) -> f32 {
    if !start.able().contains(unit) || !start.able().contains(foe) {
        return 1.0;
    }
    let hampers = |ability: &Ability| ability.has_step(|step| matches!(step, Step::Give { .. }));
    let needed =
        if start.encounter().ability(unit, maneuver).is_some_and(hampers) { WORTH_A_RISK } else { NEAR_ENOUGH };
    let with = |weapon| {
        let blow = Blow::new(unit, weapon, foe, Style::Plain);
        let easiest = (20.0 * (1.0 - start.hit_chance(blow))) as i16;
        let pays = |&bonus: &i16| {
            let (plain, gamble) = (start.forecast(blow, bonus), start.forecast(blow.under(maneuver), bonus));
            gamble.damage >= needed * plain.damage || gamble.hit > plain.hit + 0.01
        };
        // One that does not pay on the easiest roll is taken to gain as the roll gets harder.
        let bonuses = Vec::from_iter(easiest - 20..=easiest);
        let first_loss = if pays(&easiest) { None } else { bonuses.get(bonuses.partition_point(pays)) };
        first_loss.map_or(1.0, |&bonus| start.forecast(blow, bonus).hit - 0.01)
    };
    (0..start.encounter().weapons(unit).len() as u8).map(with).fold(0.0, f32::max)
}

/// Whether all that its steps do is to change this attack or to hamper its maker, by facts that never change.
fn is_gamble(ability: &Ability) -> bool {
    let does_more = |step: &Step| match step {
        Step::If { .. } | Step::Roll(_) | Step::Test(_) | Step::Note(_) | Step::Modify(_) => false,
        Step::Give { on: Who::Me, lasting } => !only_hampers(lasting),
        _ => true,
    };
    matches!(ability.usage, Use::Attack(_))
        && ability.parts.iter().any(|part| part.trigger.is_some())
        && !ability.has_step(does_more)
        && !ability.parts.iter().any(reads_the_position)
}

pub(crate) fn only_hampers(lasting: &Lasting) -> bool {
    let hampers = |(stat, value): &(Stat, Formula)| matches!(*value, Formula::Number(it) if !stat.helps_at(it));
    lasting.parts.is_empty() && lasting.condition.is_none() && lasting.bonus.iter().all(hampers)
}

pub(crate) fn reads_the_position(part: &Part) -> bool {
    let can_change = |formula: &Formula| match formula {
        Formula::Unit(_, feature) => {
            !matches!(feature, Feature::Score(_) | Feature::Modifier(_) | Feature::Class(_) | Feature::Mind(_))
        }
        Formula::Happening(happening) => !matches!(happening, Happening::Natural | Happening::Rolled),
        Formula::Count(..) => true,
        _ => false,
    };
    let mut found = false;
    part.visit_formulas(&mut |formula| found |= formula.has(can_change));
    found
}
