//! Scenarios from a seed, for training and for tests that no agent can have been fitted to.
//!
//! ```
//! let scenario = beleaguer_generate::skirmish(7);
//! assert_eq!(scenario.name(), "skirmish-7");
//! assert!(scenario.source().contains("[[side]]"));
//! ```

mod drill;
mod ground;
mod lots;
mod rules;
mod tiny;
mod tricks;
mod troops;

use std::ops::RangeInclusive;

use beleaguer_eval::Formula;
use beleaguer_scenario::Scenario;
use beleaguer_state::{State, mix};

pub use self::drill::drill;
use self::ground::Ground;
#[doc(hidden)]
pub use self::lots::Lots;
pub use self::rules::random_rules;

const RULE_SETS: [&str; 5] = ["bx", "becmi", "shadowdark", "combined", "combined"];
/// The second side's rank and file.
const MOST_IN_A_HORDE: usize = 14;
/// The first side's score by the formula, for a fight to be kept.
const CONTEST: RangeInclusive<f32> = 0.3..=0.7;

/// A fight of two sides and up to about twenty units, under any rule set, which the formula takes for a contest.
pub fn skirmish(seed: u64) -> Scenario {
    first_that_works(seed, |lots| {
        let (rules, name) = (lots.pick(&RULE_SETS), format!("skirmish-{seed}"));
        let goal =
            lots.pick(&["defeat", "defeat", "defeat", "defeat", "defeat", "defeat", "defeat", "escape", "survive"]);
        let (ground, rounds) =
            (Ground::new(lots, goal == "escape"), if goal == "survive" { lots.among(4..=8) } else { 30 });
        let [west, east] = ground.camps;
        let (first, second) = (troops::company(lots, rules, west), troops::Horde::new(lots, rules, east));
        let text = |count| {
            format!(
                "format = 1\nrules = '{rules}'\nmax_rounds = {rounds}\nmap = '''\n{ground}'''\n\n\
                 [[side]]\nname = 'west'\ngoal = '{goal}'\nunit = [\n{first}]\n\n[[side]]\nname = 'east'\nunit = [\n{}]\n",
                second.of(count)
            )
        };
        evened(MOST_IN_A_HORDE, |count| Scenario::parse(&text(count), &name).ok())
    })
}

/// An endless series of skirmishes, with short names.
pub fn skirmishes(seed: u64) -> impl Iterator<Item = Scenario> {
    (mix(seed, 0) % 1_000_000 * 1000..).map(skirmish)
}

/// A fight of two to four frail units on a few squares. Most are small enough to solve.
pub fn tiny_fight(seed: u64) -> Scenario {
    first_that_works(seed, |lots| Scenario::parse(&tiny::text(lots), &format!("tiny-{seed}")).ok())
}

/// The scenario with as many of the second side's rank and file as make it a contest, if any number does.
fn evened(mut most: usize, scenario: impl Fn(usize) -> Option<Scenario>) -> Option<Scenario> {
    let mut fewest = 1;
    while fewest <= most {
        // Small numbers are the likelier answers.
        let count = fewest + (most - fewest) / 3;
        let scenario = scenario(count)?;
        match Formula::new(scenario.encounter()).scores(&State::new(scenario.encounter()))[0] {
            score if CONTEST.contains(&score) => return Some(scenario),
            score if score > 0.5 => fewest = count + 1,
            _ => most = count - 1,
        }
    }
    None
}

/// A draw fails if it is lopsided, or its units do not fit on its map.
fn first_that_works(seed: u64, attempt: impl Fn(&mut Lots) -> Option<Scenario>) -> Scenario {
    let mut lots = Lots(seed);
    (0..1000).find_map(|_| attempt(&mut lots)).expect("about half of all draws work")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A mistake in one kind of troop or rule would only have its draws fail, and leave training without it.
    #[test]
    fn drills_have_every_kind_of_troop_and_rule() {
        let all = String::from_iter((0..150).map(|seed| drill(seed).source().to_owned()));
        for part in
            ["mount", "spear", "crossbow", "javelin", "aac", "like = \"", "escape", "survive", "house_rules", "grapple"]
        {
            assert!(all.contains(part), "{part}");
        }
        for seed in 0..300 {
            let text = format!(
                "rules = 'bx'\nside = [{{ unit = ['orc'] }}, {{ unit = ['orc'] }}]\n{}",
                tricks::some(&mut Lots(seed))
            );
            assert!(Scenario::parse(&text, "tricks").is_ok(), "{text}\n{:?}", Scenario::parse(&text, "tricks").err());
        }
    }
}
