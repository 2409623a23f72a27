//! Fights to train on: like skirmishes, but with any of the books' creatures, mixed troops and house rules of all kinds.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use beleaguer_eval::{Formula, Matchups};
use beleaguer_scenario::{Scenario, catalog};
use beleaguer_state::setup::Rules;
use beleaguer_state::{Encounter, SideId, State, UnitId};

use crate::ground::Ground;
use crate::troops::{RANK_AND_FILE, character, great, line};
use crate::{Lots, first_that_works, tricks};

const RULE_SETS: [&str; 7] = ["bx", "bx", "becmi", "shadowdark", "shadowdark", "combined", "combined"];
const HOUSE_RULES: [&str; 6] = ["cleave", "splinter-shield", "called-shot", "shield-wall", "rush", "grapple"];
#[rustfmt::skip]
const SOLDIERS: &[&str] = &["goblin", "kobold", "orc", "hobgoblin", "bandit", "gnoll", "skeleton", "bugbear"];
const MOST_IN_A_TROOP: usize = 12;
/// The first side's score by the formula, for a fight to be kept.
const OPEN: RangeInclusive<f32> = 0.15..=0.85;

/// The names of the creatures of B/X and of Shadowdark, each with its level.
static BOOKS: LazyLock<[Vec<(String, usize)>; 2]> = LazyLock::new(|| {
    let level = |creature: &beleaguer_state::setup::Creature| (creature.hp.mean() / 4.5).round() as usize;
    [Rules::Bx, Rules::Shadowdark]
        .map(|rules| catalog::monsters(rules).iter().map(|it| (it.name.clone(), level(it))).collect())
});

/// A fight of two sides that the formula takes for a contest. Unlike a skirmish, it may change from release to release.
pub fn drill(seed: u64) -> Scenario {
    first_that_works(seed, |lots| {
        let rules = lots.pick(&RULE_SETS);
        let goal = if lots.one_in(4) { lots.pick(&["escape", "survive"]) } else { "defeat" };
        // A draw by time is kept out of reach, so that nothing is to be learned from playing for one.
        let rounds = if goal == "survive" { lots.among(4..=8) } else { 200 };
        let ground = Ground::new(lots, goal == "escape");
        let top = format!("format = 1\nrules = '{rules}'\nmax_rounds = {rounds}\n{}", house_rules(lots));
        let level: usize = lots.pick(&[1, 1, 2, 2, 3, 3, 4, 5, 7, 9]);
        let levels = [level, lots.pick(&[1, level.div_ceil(2), level, level + 2])];
        let kinds = [lots.pick(&[1, 1, 2, 3, 3, 4]), lots.pick(&[1, 1, 1, 2, 2, 3])];
        let troops = [0, 1].map(|side| Vec::from_iter((0..kinds[side]).map(|_| troop(lots, rules, levels[side]))));
        let scenario = |counts: [usize; 2]| {
            let [west, east] = [0, 1].map(|side| {
                let count = |place| if place == 0 { counts[side] } else { 1 };
                String::from_iter(
                    (0..).zip(&troops[side]).map(|(place, it)| line(it, count(place), ground.camps[side])),
                )
            });
            let text = format!(
                "{top}map = '''\n{ground}'''\n\n[[side]]\nname = 'west'\ngoal = '{goal}'\nunit = [\n{west}]\n\n\
                 [[side]]\nname = 'east'\nunit = [\n{east}]\n"
            );
            Scenario::parse(&text, &format!("drill-{seed}")).ok()
        };
        let sample = scenario([1, 1])?;
        let counts = even_counts(sample.encounter(), lots.pick(&[1, 1, 1, 2, 3, 4]), goal != "defeat")?;
        let scenario = if counts == [1, 1] { sample } else { scenario(counts)? };
        let score = Formula::new(scenario.encounter()).scores(&State::new(scenario.encounter()))[0];
        OPEN.contains(&score).then(|| if lots.one_in(4) { scenario.valuing_lives() } else { scenario })
    })
}

/// How many of each side's first unit make the sides about as strong, if the stronger has so many. Reading a scenario
/// is slow beside playing it, so this is worked out and not searched for.
fn even_counts(sample: &Encounter, fewest: usize, is_outmatched: bool) -> Option<[usize; 2]> {
    let (matchups, start) = (Matchups::new(sample), Matchups::usual_start(sample));
    let strength = |side: SideId, count: usize| {
        let units = start.standing(side);
        let copies = |unit| if units.first() == Some(unit) { count as f32 } else { 1.0 };
        let total = |figure: &dyn Fn(UnitId) -> f32| units.iter().map(|it| copies(it) * figure(it)).sum::<f32>();
        let offence = |unit| matchups.offence(unit) + start.mount(unit).map_or(0.0, |mount| matchups.offence(mount));
        let endurance = total(&|unit| matchups.hp(unit) * matchups.toughness(unit));
        endurance * total(&|unit| offence(unit) + 0.1 * matchups.reserve(&start, unit)) * (1.0 + 0.8 / total(&|_| 1.0))
    };
    let ratio = |[west, east]: [usize; 2]| {
        let ratio =
            strength(SideId::FIRST, west) / strength(SideId::SECOND, east) * if is_outmatched { 2.0 } else { 1.0 };
        ratio.max(1.0 / ratio)
    };
    let all = (fewest..=MOST_IN_A_TROOP).flat_map(|count| [[fewest, count], [count, fewest], [1, count], [count, 1]]);
    all.min_by(|&one, &other| ratio(one).total_cmp(&ratio(other))).filter(|&counts| ratio(counts) < 1.8)
}

fn house_rules(lots: &mut Lots) -> String {
    let with = Vec::from_iter(HOUSE_RULES.into_iter().filter(|_| lots.one_in(3)));
    match lots.among(0..=11) {
        0 => "house_rules = false\n".into(),
        1..=3 => format!("with = {with:?}\n"),
        4..=7 => tricks::some(lots),
        _ => String::new(),
    }
}

/// The keys of one kind of unit, of about a level.
fn troop(lots: &mut Lots, rules: &str, level: usize) -> String {
    let is_phased = rules != "shadowdark";
    let soldier = format!("like = '{}'", lots.pick(SOLDIERS));
    let fighter = format!("class = 'fighter', level = {level}, str = {}", lots.among(10..=17));
    let (body, mount) = if lots.one_in(2) { (&soldier, "dire wolf") } else { (&fighter, "war horse") };
    match lots.among(0..=19) {
        0..=5 => character(lots, rules, level),
        6 => format!("{body}, missiles = ['{}']", lots.pick(&["bow", "crossbow", "javelin"])),
        7 => format!("{body}, attacks = ['spear'], spare = ['dagger']"),
        8 if is_phased => format!("{body}, attacks = ['lance'], spare = ['sword'], mount = '{mount}'"),
        9 => format!("{fighter}, aac = {}", lots.among(17..=21)),
        8 | 10..=13 => format!("like = '{}'", lots.pick(RANK_AND_FILE)),
        14 => great(lots, rules),
        _ => {
            let book = BOOKS[usize::from(!is_phased)].iter();
            let suited = Vec::from_iter(book.filter(|it| (level / 2..=level + 2).contains(&it.1)).map(|it| &it.0));
            if suited.is_empty() { fighter } else { format!("like = \"{}\"", lots.pick(&suited)) }
        }
    }
}
