//! A number for every action that an encounter can have.

use std::collections::BTreeMap;

use beleaguer_rules::{Choice, Part, Use, Weapons};
use beleaguer_state::setup::{Condition, Source, Stat, limits};
use beleaguer_state::{
    Action, Aim, Direction, Encounter, Gait, Guard, Maneuver, Offer, Plan, Square, State, Strike, Terrain, UnitId, Way,
};

/// Blocks of numbers, each for one kind of action: a single one, one for each unit, or one for each square.
///
/// Actions that are never on offer together share a number, so none is lost and the space stays small.
#[derive(Clone, Debug)]
pub struct ActionSpace {
    /// Each block's pattern, with where it starts.
    blocks: Vec<(Action, usize)>,
    /// The same, by the pattern's id.
    starts: foldhash::HashMap<u32, usize>,
    size: usize,
    width: usize,
}

/// The action that stands for a block: on the first unit or square, and in the commonest way.
#[inline]
fn pattern(action: Action) -> Action {
    use Strike::*;
    let first = Square::default();
    match action.on(UnitId::default()) {
        Action::Move { gait: gait @ (Gait::Run | Gait::Pass), .. } => Action::Move { gait, to: first },
        Action::Move { .. } => Action::Move { gait: Gait::Walk, to: first },
        Action::Strike { kind: Parting | Declared(_) | Included, weapon, target, extra } => {
            Action::Strike { kind: Attack, weapon, target, extra }
        }
        Action::Use { power, effect, aim, .. } => {
            let aim = if let Aim::Square(_) = aim { Aim::Square(first) } else { aim };
            Action::Use { way: Way::Cast, power, effect, aim }
        }
        other => other,
    }
}

fn square_of(action: Action) -> Option<Square> {
    match action {
        Action::Move { to, .. } | Action::Use { aim: Aim::Square(to), .. } => Some(to),
        _ => None,
    }
}

impl ActionSpace {
    /// For one encounter.
    pub fn new(encounter: &Encounter) -> Self {
        let (start, map) = (State::as_set_up(encounter), encounter.map());
        let patterns = encounter.units().flat_map(|unit| conceivable(&start, unit)).map(pattern);
        let (mut blocks, mut size) = (Vec::new(), 0);
        for pattern in patterns.map(|it| (it.id(), it)).collect::<BTreeMap<_, _>>().into_values() {
            blocks.push((pattern, size));
            size += match (pattern.target(), square_of(pattern)) {
                (Some(_), _) => encounter.units().len(),
                (_, Some(_)) => map.squares().count(),
                _ => 1,
            };
        }
        let starts = blocks.iter().map(|&(pattern, start)| (pattern.id(), start)).collect();
        Self { blocks, starts, size, width: map.width().into() }
    }

    /// How many numbers there are.
    pub fn size(&self) -> usize {
        self.size
    }

    #[inline]
    fn start_of(&self, action: Action) -> usize {
        *self.starts.get(&pattern(action).id()).unwrap_or_else(|| panic!("{action:?} is on offer, but has no block"))
    }

    #[inline]
    fn offset(&self, action: Action) -> usize {
        match square_of(action) {
            Some(at) => usize::from(at.row) * self.width + usize::from(at.column),
            None => action.target().map_or(0, UnitId::index),
        }
    }

    /// The number of an action that is on offer.
    pub fn index(&self, action: Action) -> usize {
        self.start_of(action) + self.offset(action)
    }

    #[inline]
    fn start_of_offer(&self, offer: Offer) -> usize {
        self.start_of(match offer {
            Offer::One(action) | Offer::Targets(action, _) | Offer::Aims(action) => action,
            Offer::Moves(gait) => Action::Move { gait, to: Square::default() },
        })
    }

    /// Visits each action on offer, with its number.
    #[inline]
    pub fn for_each(&self, state: &State, mut visit: impl FnMut(usize, Action)) {
        state.for_each_offer(|offer| {
            let start = self.start_of_offer(offer);
            state.for_each_action_of(offer, |action| visit(start + self.offset(action), action));
        });
    }

    /// The action on offer that has this number.
    pub fn action(&self, state: &State, index: usize) -> Option<Action> {
        let start = self.blocks[self.blocks.partition_point(|&(_, start)| start <= index) - 1].1;
        let (offset, mut found) = (Some(index - start).filter(|_| index < self.size)?, None);
        let square = Square::new((offset % self.width) as u8, (offset / self.width) as u8);
        state.for_each_offer(|offer| {
            if found.is_none() && self.start_of_offer(offer) == start {
                found = match offer {
                    Offer::One(action) => (self.offset(action) == offset).then_some(action),
                    Offer::Targets(action, units) => {
                        units.iter().find(|it| it.index() == offset).map(|it| action.on(it))
                    }
                    Offer::Moves(gait) => Some(Action::Move { gait, to: square }).filter(|&it| state.allows(it)),
                    Offer::Aims(action) => Some(action.at(square)).filter(|&it| state.allows(it)),
                };
            }
        });
        found
    }

    /// Each block's first number, and what it is for.
    pub fn blocks(&self, encounter: &Encounter) -> impl Iterator<Item = (usize, String)> {
        self.blocks.iter().map(|&(pattern, start)| (start, label(encounter, pattern)))
    }
}

fn label(encounter: &Encounter, pattern: Action) -> String {
    let name = |maneuver| encounter.name_of(maneuver);
    let again = |extra| if extra { " again" } else { "" };
    let what = match pattern {
        Action::Declare { stance, plan } => {
            let detail = match plan {
                Some(Plan::Parry(number) | Plan::Cast(number) | Plan::SwitchWeapon(number)) => format!(" {number}"),
                _ => String::new(),
            };
            let names = stance.into_iter().chain(plan.map(Plan::maneuver)).map(name);
            format!("declare {}{detail}", names.collect::<Vec<_>>().join(" and "))
        }
        Action::Move { gait, .. } => gait.to_string(),
        Action::Strike { kind, weapon, extra, .. } => {
            format!("{}{} with weapon {weapon}", encounter.name_of_strike(kind), again(extra))
        }
        Action::Shoot { kind, weapon, .. } => {
            format!("{} at range with weapon {weapon}", encounter.name_of_strike(kind))
        }
        Action::Throw { weapon, extra, .. } => format!("throw{} weapon {weapon}", again(extra)),
        Action::Fire { weapon, .. } => format!("fire weapon {weapon}"),
        Action::Use { power, effect, .. } => format!("use power {power}, effect {effect}"),
        Action::Activate(_) => "activate".into(),
        Action::Rally(_) => "all beleaguer".into(),
        Action::Beleaguer(_) => "roll for the group".into(),
        Action::Parry(Guard::Weapon(weapon)) => format!("parry with weapon {weapon}"),
        Action::Parry(guard) => format!("parry: {guard:?}").to_lowercase(),
        Action::KickTable(table) => format!("kick-table at {table}"),
        Action::Advance(way) => format!("advance {way}"),
        Action::Slip(way) => format!("slip {way}"),
        Action::Step(way) => format!("step {way}"),
        Action::Done => "done".into(),
        other => other.maneuvers().iter().map(name).collect(),
    };
    let by = if pattern.target().is_some() { ", by unit" } else { square_of(pattern).map_or("", |_| ", by square") };
    what + by
}

/// A bound on the actions of any one decision of a unit's.
pub(crate) fn most_on_offer(start: &State, unit: UnitId) -> usize {
    let (encounter, map) = (start.encounter(), start.encounter().map());
    let squares = map.squares().filter(|&at| map.terrain(at) != Terrain::Wall).count();
    let patterns: BTreeMap<_, _> = conceivable(start, unit).into_iter().map(pattern).map(|it| (it.id(), it)).collect();
    let is_breath = |power: u8| encounter.creature(unit).powers[usize::from(power)].source == Source::Breath;
    // A phased round asks for declarations, moves and magic apart. Anything else is counted with each.
    let (mut by_phase, mut anywhere) = ([0; 3], 0);
    for pattern in patterns.into_values() {
        *match pattern {
            _ if !encounter.is_phased() => &mut anywhere,
            Action::Declare { .. } => &mut by_phase[0],
            Action::Move { .. } => &mut by_phase[1],
            Action::Use { power, .. } if !is_breath(power) => &mut by_phase[2],
            _ => &mut anywhere,
        } += match (pattern.target(), square_of(pattern)) {
            (Some(_), _) => encounter.units().len(),
            (_, Some(_)) => squares,
            _ => 1,
        };
    }
    anywhere + by_phase.into_iter().max().unwrap_or(0)
}

/// An action of each kind that a unit could ever be offered.
fn conceivable(start: &State, unit: UnitId) -> Vec<Action> {
    let (encounter, any) = (start.encounter(), UnitId::default());
    let (has, creature) = (|maneuver| encounter.maneuvers(unit).contains(maneuver), encounter.creature(unit));
    let anyone_has = |maneuver| encounter.units().any(|it| encounter.maneuvers(it).contains(maneuver));
    let tables = encounter.map().squares().filter(|&at| encounter.map().terrain(at) == Terrain::Table);
    let mut all = vec![Action::Done, Action::Rally(any), Action::Stand, Action::Climb, Action::TurnUndead];
    all.extend([Action::Stabilize(any), Action::Interrupt, Action::Halt]);
    for (maneuver, ability) in encounter.abilities(unit) {
        let is_option = |part: &Part| part.choice != Choice::Automatic && !part.starts_with_attack();
        all.extend(matches!(ability.usage, Use::Action { .. }).then_some(Action::Perform { maneuver, target: any }));
        all.extend(ability.parts.iter().any(is_option).then_some(Action::React(maneuver)));
    }
    let choices = encounter.setup().choices_given();
    all.extend(choices.iter().filter_map(|it| encounter.maneuver(&it.name)).map(Action::React));
    all.extend([Gait::Run, Gait::Pass].map(|gait| Action::Move { gait, to: Square::default() }));
    all.extend(Direction::ALL.iter().flat_map(|&way| [Action::Advance(way), Action::Slip(way)]));
    all.extend(tables.map(Action::KickTable).chain(declarations(start, unit)).chain(blows(encounter, unit)));
    all.retain(|action| action.maneuvers().iter().all(has));

    // These count as no maneuver, or share a block with others that the unit may have instead.
    all.push(Action::Move { gait: Gait::Walk, to: Square::default() });
    all.extend((!encounter.is_phased()).then_some(Action::Activate(any)));
    all.extend(has(Maneuver::Beleaguer).then_some(Action::Beleaguer(any)));
    if [Maneuver::Dodge, Maneuver::Advance, Maneuver::Slip].into_iter().any(anyone_has) {
        all.extend(Direction::ALL.iter().copied().map(Action::Step));
    }
    if has(Maneuver::Parry) {
        let weapons = (0..encounter.weapons(unit).len() as u8).map(Guard::Weapon);
        all.extend([Guard::Bracers, Guard::Shield, Guard::Sacrifice].into_iter().chain(weapons).map(Action::Parry));
    }
    for (power, it) in (0..).zip(&creature.powers) {
        all.extend((0..it.effects.len() as u8).map(|effect| {
            let aim =
                start.units_to_aim_at(unit, power, effect).map_or(Aim::Square(Square::default()), |_| Aim::Unit(any));
            Action::Use { way: Way::Cast, power, effect, aim }
        }));
    }
    all
}

fn declarations(start: &State, unit: UnitId) -> Vec<Action> {
    use Plan::*;
    let (encounter, creature) = (start.encounter(), start.encounter().creature(unit));
    let may_be_hasted = encounter.effects_in_play().any(|it| it.condition == Some(Condition::Hasted));
    let blows = if encounter.has_bonus(Stat::Attacks) { limits::BLOWS } else { start.routine(unit).count() };
    let parries = (1..=(blows as u8) << u8::from(may_be_hasted)).map(Parry);
    let used_as =
        |suits: fn(Use) -> bool| encounter.abilities(unit).filter(move |(_, it)| suits(it.usage)).map(|(it, _)| it);
    let declared_attacks = used_as(|usage| matches!(usage, Use::DeclaredAttack { .. })).map(Ability);
    let declared = used_as(|usage| usage.is_declared() && usage != Use::Stance).map(Ability);
    let with_stances = parries.clone().chain(declared_attacks).map(Some).chain([None]);
    let first_spare = (creature.attacks.len() + creature.missiles.len()) as u8;
    let may_switch_back = !creature.spare.is_empty() && encounter.tuning().switch_weapon.while_armed != 0;
    let own_weapons = (0..creature.attacks.len() as u8).filter(|_| may_switch_back);
    let plain = [Beleaguer, Dodge(UnitId::default()), Withdraw, Retreat, Disengage, RetrieveWeapon];
    let plans = (plain.into_iter().chain(declared).chain(parries))
        .chain((0..creature.powers.len() as u8).map(Cast).filter(|_| encounter.is_phased()))
        .chain(own_weapons.chain(first_spare..first_spare + creature.spare.len() as u8).map(SwitchWeapon));
    let stanced = with_stances.flat_map(|plan| {
        used_as(|usage| usage == Use::Stance).map(move |it| Action::Declare { stance: Some(it), plan })
    });
    plans.map(Action::plan).chain(stanced).collect()
}

fn blows(encounter: &Encounter, unit: UnitId) -> Vec<Action> {
    let (creature, target, mut all) = (encounter.creature(unit), UnitId::default(), Vec::new());
    let missiles = creature.attacks.len()..creature.attacks.len() + creature.missiles.len();
    // Its fist comes last, and stands in only for a weapon that it can lose.
    let has_fist = creature.attacks.iter().any(|it| !it.natural || it.thrown.is_some());
    let weapons = encounter.weapons(unit).len() - usize::from(!has_fist);
    let (strikes, shots) = ways_to_attack(encounter, unit);
    for ((weapon, it), extra) in
        (0..).zip(encounter.weapons(unit)).take(weapons).flat_map(|it| [(it, false), (it, true)])
    {
        if !missiles.contains(&weapon.into()) {
            all.extend(strikes.iter().map(|&kind| Action::Strike { kind, weapon, target, extra }));
        }
        all.extend(shots.iter().filter(|_| it.range.is_some()).map(|&kind| Action::Shoot { kind, weapon, target }));
        all.extend(it.range.map(|_| match it.thrown {
            Some(_) => Action::Throw { weapon, target, extra },
            None => Action::Fire { weapon, target },
        }));
    }
    all
}

/// The kinds of a unit's melee attacks, and of the shots that abilities make.
fn ways_to_attack(encounter: &Encounter, unit: UnitId) -> (Vec<Strike>, Vec<Strike>) {
    let mut strikes = vec![Strike::Included];
    let mut shots = Vec::from_iter(encounter.may_be_given_shots(unit).then_some(Strike::Included));
    for (maneuver, ability) in encounter.abilities(unit) {
        let gives_one = ability.parts.iter().any(|part| part.choice != Choice::Automatic && part.starts_with_attack());
        if gives_one || matches!(ability.usage, Use::Attack(Weapons::Melee | Weapons::Any)) {
            strikes.push(Strike::As(maneuver));
        }
        if gives_one || matches!(ability.usage, Use::Attack(Weapons::Missiles | Weapons::Any)) {
            shots.push(Strike::As(maneuver));
        }
    }
    (strikes, shots)
}
