//! What each kind of unit's blows do to each kind of foe, by the hit points that it has left. The engine's odds are
//! asked once, before the fight, so a rule that is data is in here like any other.

use beleaguer_eval::Matchups;
use beleaguer_rules::{Ability, Gear, Use};
use beleaguer_state::{Blow, Consequence, Forecast, Maneuver, ManeuverSet, PerUnit, State, Style, UnitId};

use crate::gambles::{likes, only_hampers, reads_the_position};

/// The hit points that each column stands for.
const HIT_POINTS: [i16; 16] = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 19, 25, 34, 48, 70];
/// With more pairs of kinds than this, the table would take longer to make than it saves.
const MOST_PAIRS: usize = 400;
/// The most of a foe's worth that anything but damage or disabling is taken to cost it.
const MOST_OTHER_HARM: f32 = 0.5;
/// A way to attack that can hamper its maker is worth this share of what it does.
const HAMPERED: f32 = 0.85;

const LARGEST_GROUP: usize = 8;

/// Shares of the foe's worth.
type Row = [f32; HIT_POINTS.len()];

#[derive(Clone, Debug)]
pub(crate) struct BlowTable {
    /// Each unit's kind.
    kinds: Box<PerUnit<u8>>,
    count: usize,
    pairs: Vec<Option<Pair>>,
    /// By unit: the ways to attack and the declared attacks that are in the table.
    ways: Box<PerUnit<ManeuverSet>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Pair {
    /// By weapon, for those of its routine.
    plain: Vec<Option<Row>>,
    /// The most that any way in the table does with each.
    other_ways: Vec<Row>,
    /// What each declared attack does, over what the whole routine does.
    declared: Vec<(Maneuver, Row)>,
    /// The best chance that a way has to disarm the foe.
    pub disarms: f32,
    /// A bit for each size of group that would do better than its members alone.
    groups_pay: [u16; HIT_POINTS.len()],
}

#[inline]
fn column(hp: i16) -> usize {
    const COLUMNS: [u8; 64] = {
        let (mut columns, mut hp, mut column) = ([0; 64], 0, 0);
        while hp < columns.len() {
            if column + 1 < HIT_POINTS.len() && 2 * hp as i16 > HIT_POINTS[column] + HIT_POINTS[column + 1] {
                column += 1;
            }
            columns[hp] = column as u8;
            hp += 1;
        }
        columns
    };
    usize::from(COLUMNS[hp.clamp(0, 63) as usize]) % HIT_POINTS.len()
}

impl BlowTable {
    pub fn new(start: &State, matchups: &Matchups) -> Self {
        let encounter = start.encounter();
        let likes = likes(encounter);
        let firsts = Vec::from_iter(encounter.units().filter(|unit| likes[unit.index()] == *unit));
        let mut kinds = Box::new(PerUnit::new(likes.len(), || 0));
        let mut ways = Box::new(PerUnit::new(likes.len(), ManeuverSet::default));
        for unit in encounter.units() {
            kinds[unit] = firsts.partition_point(|&first| first < likes[unit.index()]) as u8;
            ways[unit] = encounter.abilities(unit).filter(|(_, ability)| is_steady(ability)).map(|it| it.0).collect();
        }
        let pairs = Vec::from_iter(firsts.iter().flat_map(|&unit| firsts.iter().map(move |&foe| (unit, foe))));
        let is_wanted = |&(unit, foe): &(UnitId, UnitId)| {
            encounter.foes(unit).contains(foe)
                && [unit, foe].iter().all(|&it| start.present().contains(it) && start.is_unimpaired(it))
        };
        let is_affordable = pairs.iter().filter(|pair| is_wanted(pair)).count() <= MOST_PAIRS;
        let mut scratch = start.clone();
        let pair = |pair: (UnitId, UnitId)| {
            scratch.copy_from(start);
            (is_affordable && is_wanted(&pair)).then(|| Pair::new(&mut scratch, matchups, pair.0, pair.1, ways[pair.0]))
        };
        let pairs = pairs.iter().copied().map(pair).collect();
        Self { kinds, count: firsts.len(), pairs, ways }
    }

    #[inline]
    pub fn pair(&self, unit: UnitId, foe: UnitId) -> Option<&Pair> {
        self.pairs[usize::from(self.kinds[unit]) * self.count + usize::from(self.kinds[foe])].as_ref()
    }

    #[inline]
    pub fn ways(&self, unit: UnitId) -> ManeuverSet {
        self.ways[unit]
    }
}

impl Pair {
    fn new(state: &mut State, matchups: &Matchups, unit: UnitId, foe: UnitId, ways: ManeuverSet) -> Self {
        let encounter = state.encounter();
        let routine = Vec::from_iter(state.routine(unit));
        let weapons = routine.iter().max().map_or(0, |&last| usize::from(last) + 1);
        let is_declared = |way: &Maneuver| encounter.ability(unit, *way).is_some_and(|it| it.usage.is_declared());
        let mut pair = Self {
            plain: (0..weapons).map(|weapon| routine.contains(&(weapon as u8)).then(Row::default)).collect(),
            other_ways: vec![Row::default(); weapons],
            declared: ways.iter().filter(is_declared).map(|way| (way, Row::default())).collect(),
            ..Self::default()
        };
        for (column, hp) in HIT_POINTS.into_iter().enumerate() {
            state.suppose_hp(foe, hp);
            let blow = |weapon: u8| Blow::new(unit, weapon, foe, Style::Plain);
            let mut round = 1e-6;
            for weapon in (0..weapons as u8).filter(|weapon| routine.contains(weapon)) {
                let (plain, at) = (Worth::of(state, blow(weapon)), usize::from(weapon));
                round += plain.sure * routine.iter().filter(|&&own| own == weapon).count() as f32;
                pair.plain[at].take_if(|_| plain.backfires || plain.sure == 0.0);
                pair.plain[at].iter_mut().for_each(|row| row[column] = plain.sure);
                for way in ways.iter().filter(|way| !is_declared(way)) {
                    let worth = Worth::of(state, blow(weapon).under(way));
                    pair.other_ways[at][column] = pair.other_ways[at][column].max(worth.beside(plain));
                    pair.disarms = pair.disarms.max(worth.disarms);
                }
            }
            for (way, row) in &mut pair.declared {
                row[column] =
                    routine.first().map_or(0.0, |&first| Worth::of(state, blow(first).under(*way)).sure / round);
            }
            pair.groups_pay[column] = groups_that_pay(state, matchups, unit, foe);
        }
        pair
    }

    /// A plain blow's share of the foe's worth, and the most that another way can gain.
    #[inline]
    pub fn blow(&self, weapon: u8, hp: i16) -> Option<(f32, f32)> {
        let plain = self.plain.get(usize::from(weapon))?.as_ref()?;
        Some((plain[column(hp)], self.other_ways[usize::from(weapon)][column(hp)]))
    }

    /// Each declared attack, with what it does over what the whole routine does.
    #[inline]
    pub fn declared(&self, hp: i16) -> impl Iterator<Item = (Maneuver, f32)> {
        self.declared.iter().map(move |(way, row)| (*way, row[column(hp)]))
    }

    #[inline]
    pub fn do_groups_pay(&self, hp: i16, most_members: impl FnOnce() -> usize) -> bool {
        let sizes = self.groups_pay[column(hp)];
        sizes != 0 && sizes.trailing_zeros() as usize <= most_members()
    }
}

/// What a blow does, in shares of its target's worth.
#[derive(Clone, Copy, Default)]
struct Worth {
    sure: f32,
    /// The most that the rest of what it leads to can gain.
    perhaps: f32,
    disarms: f32,
    hampers: bool,
    /// It can lead to something else for its maker.
    backfires: bool,
}

impl Worth {
    fn of(state: &State, blow: Blow) -> Self {
        let mut worth = Self::default();
        let forecast = state.forecast_with(blow, 0, |unit, consequence, chance| match consequence {
            Consequence::Gain(charm) if unit == blow.attacker && only_hampers(charm.lasting) => worth.hampers = true,
            Consequence::Lose(Gear::Weapon) if unit == blow.target && blow.maneuver.is_some() => {
                worth.disarms += chance
            }
            _ => {
                worth.backfires |=
                    unit == blow.attacker && !matches!(consequence, Consequence::Attack(..) | Consequence::Heal(_));
                worth.perhaps += chance * if unit == blow.target { MOST_OTHER_HARM } else { 1.0 };
            }
        });
        let hp = f32::from(state.hp(blow.target));
        let share = (forecast.damage.min(forecast.hit * hp) + forecast.scars) / hp;
        let harm = 0.5 * share.min(1.0) + 0.6 * forecast.kill;
        worth.sure = harm + forecast.disable * (1.0 - harm / forecast.hit.max(0.01)).max(0.0);
        worth
    }

    /// The most that it gains, if a plain blow gains only what is sure.
    fn beside(self, plain: Self) -> f32 {
        (self.sure + (self.perhaps - plain.perhaps).max(0.0)) * if self.hampers { HAMPERED } else { 1.0 }
    }
}

fn groups_that_pay(state: &State, matchups: &Matchups, unit: UnitId, foe: UnitId) -> u16 {
    let encounter = state.encounter();
    let single = matchups.melee(unit, foe) + 0.5 * matchups.per_point(unit, foe);
    let pays = |&members: &u8| {
        let group = state.forecast(Blow::group(unit, members, foe), 0);
        gain_of_a_group(group, f32::from(members) * single, state.hp(foe)) > 0.0
    };
    let allies = encounter.members(encounter.side_of(unit)).len().min(LARGEST_GROUP) as u8;
    let sizes = (2..=allies).filter(|_| encounter.maneuvers(unit).contains(Maneuver::Beleaguer));
    sizes.filter(pays).map(|members| 1 << members).sum()
}

/// The hit points that a group's roll takes, beyond what its members' single blows would.
pub(crate) fn gain_of_a_group(group: Forecast, singles: f32, hp: i16) -> f32 {
    let hp = f32::from(hp);
    // Single blows can move on to another foe once this one falls, and a group's excess is lost.
    let dealt = group.damage.min(group.hit * hp);
    let together = 0.9 * (dealt + group.disable * (0.7 * hp - dealt / group.hit.max(0.05)).max(0.0));
    together - singles.min(0.7 * singles + 0.4 * hp)
}

/// Whether it is a way to attack that does the same wherever its units stand, and has no limit to its uses.
fn is_steady(ability: &Ability) -> bool {
    let is_plain = matches!(ability.usage, Use::Attack(_)) || ability.usage.is_attack() && !ability.has_step(|_| true);
    is_plain && ability.opening.uses.is_none() && !ability.parts.iter().any(reads_the_position)
}

/// The rounds of its blows that a unit loses with its weapon.
pub(crate) fn rounds_disarmed(state: &State, unit: UnitId) -> f32 {
    let encounter = state.encounter();
    let later = match encounter.maneuvers(unit) {
        has if has.contains(Maneuver::SwitchWeapon) => 0.2,
        has if has.contains(Maneuver::RetrieveWeapon) => 1.2,
        _ => 2.0,
    };
    let now = f32::from(state.is_to_come(encounter.side_of(unit)));
    (now + later) * f32::from(!state.is_down(unit)) / encounter.creature(unit).attacks.len().max(1) as f32
}
