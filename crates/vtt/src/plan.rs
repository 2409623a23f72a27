//! Turns walls between squares into squares of wall.
//!
//! Of two squares that a wall parts, one becomes wall: the one outdoors or in the larger room, and only if all that it
//! joined stays joined nearby. Where neither can be spared, the map gets another row or column along that wall.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};

use beleaguer_state::setup::limits::MAP_SIDE;

/// How far from a square the way around it may lead.
const DETOUR: usize = 2;

/// A column and a row.
pub(super) type Site = [usize; 2];

#[derive(Clone, Copy, Default)]
pub(super) struct Tile {
    pub is_wall: bool,
    pub is_doorway: bool,
    /// The squares of the room that it is in, or of all outdoors.
    pub room: usize,
    /// A line parts it from the next square across, and from the next one down.
    pub parted: [bool; 2],
    /// That line is a window.
    pub glazed: [bool; 2],
    /// A pillar stands in it, or on its lower right corner.
    pub has_pillar: bool,
}

#[derive(Clone)]
pub(super) struct Plan {
    pub size: [usize; 2],
    tiles: Vec<Tile>,
    /// For each column, and each row, the one of the picture that it shows.
    lanes: [Vec<usize>; 2],
}

impl Plan {
    pub fn new(size: [usize; 2]) -> Self {
        Self { size, tiles: vec![Tile::default(); size[0] * size[1]], lanes: size.map(|side| (0..side).collect()) }
    }

    pub fn place(&self, [column, row]: Site) -> usize {
        row * self.size[0] + column
    }

    pub fn sites(&self) -> impl Iterator<Item = Site> + use<> {
        let [width, height] = self.size;
        (0..height).flat_map(move |row| (0..width).map(move |column| [column, row]))
    }

    pub fn next(&self, mut site: Site, axis: usize) -> Option<Site> {
        site[axis] += 1;
        (site[axis] < self.size[axis]).then_some(site)
    }

    /// The squares of floor that one step joins to this one.
    fn joined(&self, site: Site) -> impl Iterator<Item = Site> {
        let along = move |axis: usize| {
            let mut before = site;
            before[axis] = site[axis].wrapping_sub(1);
            let before = Some(before).filter(|&before| site[axis] > 0 && !self[before].parted[axis]);
            [before, self.next(site, axis).filter(|_| !self[site].parted[axis])]
        };
        (0..2).flat_map(along).flatten().filter(|&other| !self[other].is_wall)
    }

    /// For each square's place, the place of the first square that it is joined to.
    pub fn regions(&self) -> Vec<usize> {
        let mut regions = vec![usize::MAX; self.tiles.len()];
        for first in self.sites() {
            let mut open = vec![first];
            while let Some(site) = open.pop() {
                if regions[self.place(site)] == usize::MAX {
                    regions[self.place(site)] = self.place(first);
                    open.extend(self.joined(site));
                }
            }
        }
        regions
    }

    /// The squares near `centre` that can be reached from one, without crossing `avoided`.
    fn nearby(&self, from: Site, centre: Site, avoided: Option<Site>) -> Vec<Site> {
        let (mut found, mut at) = (vec![from], 0);
        while let Some(&site) = found.get(at) {
            for other in
                self.joined(site).filter(|other| (0..2).all(|axis| other[axis].abs_diff(centre[axis]) <= DETOUR))
            {
                if Some(other) != avoided && !found.contains(&other) {
                    found.push(other);
                }
            }
            at += 1;
        }
        found
    }

    /// Not a doorway, the end of a passage, or the only way between its neighbours.
    fn is_spare(&self, site: Site) -> bool {
        let neighbours: Vec<_> = self.joined(site).collect();
        let are_joined = || {
            let around = self.nearby(neighbours[0], site, Some(site));
            neighbours.iter().all(|neighbour| around.contains(neighbour))
        };
        let is_last_of_a_wall = || self.nearby(site, site, None).len() > 2 * DETOUR + 2;
        !self[site].is_doorway && (neighbours.len() > 1 && are_joined() || neighbours.len() == 1 && is_last_of_a_wall())
    }

    /// Builds the walls that it can, and gives the axis and lane of each that it cannot.
    fn carve(&mut self) -> BTreeSet<(usize, usize)> {
        let (before, regions, mut stuck) = (self.clone(), self.regions(), BTreeSet::new());
        let space = |site: Site| before.nearby(site, site, None).len();
        for (site, axis) in self.sites().flat_map(|site| [(site, 0), (site, 1)]) {
            let Some(next) = self
                .next(site, axis)
                .filter(|&next| self[site].parted[axis] && !self[site].is_wall && !self[next].is_wall)
            else {
                continue;
            };
            // A wall stays on the side on which it has begun, or it would eat into both rooms.
            let is_begun = |it: Site| before.joined(it).any(|other| other[axis] == it[axis] && self[other].is_wall);
            let mut sides = [site, next];
            sides.sort_by_key(|&it| {
                (Reverse(self[it].room), !is_begun(it), Reverse(space(it)), regions[before.place(it)])
            });
            match sides.into_iter().find(|&side| self.is_spare(side)) {
                Some(side) => self[side].is_wall = true,
                None => _ = stuck.insert((axis, site[axis])),
            }
        }
        stuck
    }

    /// With a new lane after this one, which is wall wherever the two beside it are parted.
    fn widened(&self, axis: usize, lane: usize) -> Self {
        let mut size = self.size;
        size[axis] += 1;
        let mut wider = Self { lanes: self.lanes.clone(), ..Self::new(size) };
        wider.lanes[axis].insert(lane, self.lanes[axis][lane]);
        for site in wider.sites() {
            let mut old = site;
            old[axis] -= usize::from(site[axis] > lane);
            wider[site] = self[old];
            if let Some(beyond) = self.next(old, axis).filter(|_| site[axis] == lane + 1) {
                let (one, other) = (self[old], self[beyond]);
                wider[site].is_wall = one.is_wall || other.is_wall || one.parted[axis];
                wider[site].has_pillar = false;
                wider[site].is_doorway = one.is_doorway && other.is_doorway;
                wider[site].parted[1 - axis] |= other.parted[1 - axis];
            }
        }
        wider
    }

    /// Each takes a square that it touches, if one can be spared.
    fn raise_pillars(&mut self) {
        for site in self.sites() {
            if !self[site].has_pillar || self[site].is_wall {
                continue;
            }
            let right = self.next(site, 0);
            let touched = [Some(site), right, self.next(site, 1), right.and_then(|right| self.next(right, 1))];
            if let Some(spare) = touched.into_iter().flatten().find(|&it| !self[it].is_wall && self.is_spare(it)) {
                self[spare].is_wall = true;
            }
        }
    }

    fn symbol(&self, site: Site) -> char {
        let is_window = |axis: usize| {
            let mut before = site;
            before[axis] = site[axis].saturating_sub(1);
            let is_thin = !self[before].is_wall && self.next(site, axis).is_some_and(|next| !self[next].is_wall);
            is_thin && (self[site].glazed[axis] || self[before].glazed[axis])
        };
        match self[site].is_wall {
            true if (0..2).any(is_window) => 'W',
            true => '#',
            false => '.',
        }
    }

    /// Its rows, unless it grows past the largest map.
    pub fn built(mut self) -> Option<(Vec<String>, [Vec<usize>; 2])> {
        while self.size.iter().all(|&side| side <= MAP_SIDE) {
            let mut carved = self.clone();
            let stuck = carved.carve();
            if stuck.is_empty() {
                carved.raise_pillars();
                let row = |row| (0..carved.size[0]).map(|column| carved.symbol([column, row])).collect();
                return Some(((0..carved.size[1]).map(row).collect(), self.lanes));
            }
            self = stuck.into_iter().rev().fold(self, |plan, (axis, lane)| plan.widened(axis, lane));
        }
        None
    }
}

impl Index<Site> for Plan {
    type Output = Tile;

    fn index(&self, site: Site) -> &Tile {
        &self.tiles[self.place(site)]
    }
}

impl IndexMut<Site> for Plan {
    fn index_mut(&mut self, site: Site) -> &mut Tile {
        let place = self.place(site);
        &mut self.tiles[place]
    }
}
