//! Finds squares for the units that were given none.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet, VecDeque};

use beleaguer_state::setup::{Creature, Entrance};
use beleaguer_state::{Direction, Map, Square, Terrain};

use super::roster::Recruit;
use super::start::Start;
use beleaguer_input::Result;

pub fn place(map: &Map, recruits: &mut [Recruit]) -> Result<()> {
    let mut taken = HashSet::new();
    let mut waiting = Vec::new();
    for (index, recruit) in recruits.iter_mut().enumerate() {
        let size = recruit.unit.creature.footprint();
        match recruit.start {
            Start::At(square) => {
                recruit.unit.creature.at = square;
                taken.extend(square.footprint(size).filter(|_| recruit.unit.creature.entrance == Entrance::Start));
            }
            Start::Near(square) if !map.contains(square) => {
                return Err(recruit.place.invalid(format!(
                    "{square} is off the {} x {} map",
                    map.width(),
                    map.height()
                )));
            }
            Start::Near(_) => waiting.push((false, Reverse(size), index as isize, recruit)),
            // The last listed stand farthest back.
            Start::OwnEnd => waiting.push((true, Reverse(size), -(index as isize), recruit)),
        }
    }
    let mut landmark = taken.iter().copied().filter(|&square| map.fits(square, 1, false)).min();
    waiting.sort_by_key(|&(own_end, size, order, _)| (own_end, size, order));
    let (mut field, mut choices) = (None, HashMap::new());
    for (.., recruit) in waiting {
        let centre = match recruit.start {
            Start::Near(square) => *landmark.insert(square),
            _ => own_end(map, field.get_or_insert_with(|| battlefield(map, landmark)), recruit.side),
        };
        let creature = &mut recruit.unit.creature;
        let choices = choices.entry(centre).or_insert_with(|| nearest_first(map, centre));
        let size = creature.footprint();
        let is_free =
            |at: &Square| can_start(map, creature, *at) && at.footprint(size).all(|square| !taken.contains(&square));
        let mut free = choices.iter().copied().filter(is_free);
        let afloat = free.clone().find(|&at| needs_water(creature) && map.terrain(at) == Terrain::Water);
        let no_room = || recruit.place.invalid(format!("the map has no room left for `{}`", creature.name));
        creature.at = afloat.or_else(|| free.next()).ok_or_else(no_room)?;
        taken.extend(creature.at.footprint(size));
    }
    Ok(())
}

fn needs_water(creature: &Creature) -> bool {
    let body = creature.mount.as_deref().unwrap_or(creature);
    body.speed == 0 && body.swim.is_some()
}

fn can_start(map: &Map, creature: &Creature, at: Square) -> bool {
    let (size, flies) = (creature.footprint(), creature.mount.as_deref().unwrap_or(creature).fly.is_some());
    map.fits(at, size, flies) && at.footprint(size).all(|square| map.terrain(square) != Terrain::Exit)
}

/// The steps on foot from a square to each that it leads to. Corners are not cut, so that rooms stay apart.
fn walk(map: &Map, from: Square) -> HashMap<Square, usize> {
    let mut steps = HashMap::from([(from, 0)]);
    let mut queue = VecDeque::from([(from, 0)]);
    while let Some((square, count)) = queue.pop_front() {
        for next in [Direction::North, Direction::East, Direction::South, Direction::West].map(|way| square.step(way)) {
            let is_level = map.terrain(next).height().abs_diff(map.terrain(square).height()) <= 1;
            if is_level && map.fits(next, 1, false) && !steps.contains_key(&next) {
                steps.insert(next, count + 1);
                queue.push_back((next, count + 1));
            }
        }
    }
    steps
}

/// The ground on which the sides can meet: that around a unit already placed, or else the largest stretch.
fn battlefield(map: &Map, landmark: Option<Square>) -> Vec<Square> {
    let mut seen = HashSet::new();
    let mut largest = landmark.map_or_else(Vec::new, |square| walk(map, square).into_keys().collect());
    for square in map.squares().filter(|&square| landmark.is_none() && map.fits(square, 1, false)) {
        if !seen.contains(&square) {
            let stretch: Vec<_> = walk(map, square).into_keys().collect();
            seen.extend(stretch.iter().copied());
            largest = if stretch.len() > largest.len() { stretch } else { largest };
        }
    }
    largest
}

/// The middle of a side's end. The first two sides face each other along the map's length.
fn own_end(map: &Map, field: &[Square], side: usize) -> Square {
    let across = (side < 2) == (map.width() >= map.height());
    let rank = |square: &&Square| {
        let (along, aside, breadth) =
            if across { (square.column, square.row, map.height()) } else { (square.row, square.column, map.width()) };
        let depth = if side.is_multiple_of(2) { along } else { u8::MAX - along };
        (depth, aside.abs_diff(breadth / 2), aside)
    };
    field.iter().min_by_key(rank).copied().unwrap_or_default()
}

fn nearest_first(map: &Map, centre: Square) -> Vec<Square> {
    let steps = walk(map, centre);
    let mut squares: Vec<_> = map.squares().collect();
    squares.sort_by_cached_key(|square| (steps.get(square).copied().unwrap_or(usize::MAX), square.distance(centre)));
    squares
}
