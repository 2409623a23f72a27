//! The units that a side's abilities can summon. They are in the fight from the start, but off the board.

use beleaguer_bestiary::{Builder, Unit};
use beleaguer_input::{Result, names};
use beleaguer_rules::{Step, visit_all_steps};
use beleaguer_state::setup::{Creature, Entrance, Setup, limits};

use super::roster::{Recruit, Roster};
use super::start::Start;

/// However many can summon a creature, a side has at most so many of it on the board, unless one alone calls more.
const MOST_OF_A_KIND: usize = 12;

/// So many of one creature, for the side of the recruit that first calls on it.
pub struct Reserve {
    summoner: usize,
    unit: Unit,
    count: usize,
}

pub fn read(roster: &Roster, builder: &mut Builder) -> Result<Vec<Reserve>> {
    let mut reserves: Vec<Reserve> = Vec::new();
    for (summoner, recruit) in roster.recruits.iter().enumerate() {
        let mut calls = calls_of(&recruit.unit.creature, &builder.setup);
        while let Some((name, most)) = calls.pop() {
            let is_it = |it: &&mut Reserve| {
                roster.recruits[it.summoner].side == recruit.side
                    && matches!(&it.unit.creature.entrance, Entrance::Summoned(known) if names::same(known, &name))
            };
            if let Some(known) = reserves.iter_mut().find(is_it) {
                known.count = (known.count + most).min(MOST_OF_A_KIND).max(known.count).max(most);
                continue;
            }
            let mut unit = builder.summoned(&name, &recruit.place)?;
            unit.creature.maneuvers = unit.creature.maneuvers & roster.allowed[recruit.side];
            // What it can call in its turn comes out of the same reserves.
            calls.extend(calls_of(&unit.creature, &builder.setup).into_iter().map(|(name, most)| (name, most.min(1))));
            reserves.push(Reserve { summoner, unit, count: most });
        }
    }
    fit(&mut reserves, roster, builder);
    Ok(reserves)
}

/// Each creature that it can summon, and how many at most.
fn calls_of(creature: &Creature, setup: &Setup) -> Vec<(String, usize)> {
    let mut calls = Vec::new();
    for steps in creature.step_lists().chain(setup.common_rules().flat_map(|rule| rule.step_lists())) {
        visit_all_steps(steps, &mut |step| {
            if let Step::Summon { creature, most, .. } = step {
                calls.push((creature.clone(), usize::from(*most)));
            }
        });
    }
    calls
}

/// Cuts the largest reserves down until the fight has room for them all.
fn fit(reserves: &mut [Reserve], roster: &Roster, builder: &mut Builder) {
    let enlisted: usize = roster.recruits.iter().map(|recruit| recruit.unit.defaults.len()).sum();
    let excess = (enlisted + reserves.iter().map(|it| it.count).sum::<usize>()).saturating_sub(limits::UNITS);
    for _ in 0..excess {
        reserves.iter_mut().max_by_key(|it| it.count).into_iter().for_each(|largest| largest.count -= 1);
    }
    if let Some(first) = reserves.first().filter(|_| excess > 0) {
        let warning = format!("with the limit of {} combatants, {excess} fewer can be summoned", limits::UNITS);
        builder.warnings.add(&roster.recruits[first.summoner].place, warning);
    }
}

/// Adds them to their sides, once all the others have their squares.
pub fn enlist(reserves: Vec<Reserve>, roster: &mut Roster) {
    for Reserve { summoner, mut unit, count } in reserves {
        let Recruit { side, place, unit: summoner, .. } = &roster.recruits[summoner];
        let (side, place, at) = (*side, place.clone(), summoner.creature.at);
        unit.creature.name = format!("summoned {}", unit.creature.name);
        unit.creature.at = at;
        let recruit = || Recruit { side, unit: unit.clone(), start: Start::At(at), place: place.clone() };
        roster.recruits.extend(std::iter::repeat_with(recruit).take(count));
    }
}
