//! Which neighbouring squares a map's lines part, and which squares are solid.

use std::collections::BTreeSet;

use super::Point;
use super::plan::{Plan, Site, Tile};

/// The squares around the map that are surveyed too, since an export may be a crop of a larger building.
const MARGIN: usize = 64;
/// A line through the very middle of a square must leave it on one side.
const MIDDLE: [f64; 2] = [0.5 + 1.3e-4, 0.5 + 0.7e-4];
/// With this share of the map or more in closed rooms, what lies around them with no way in is rock.
const DUNGEON: f64 = 0.1;
/// In squares. Anything larger that an object's outline shuts off is a room.
const LARGEST_OBJECT: usize = 16;
const WIDEST_PILLAR: f64 = 2.2;
/// Anything thinner is a post, which hides nobody.
const THINNEST_PILLAR: f64 = 0.4;

/// A map's lines.
pub(super) struct Drawing {
    pub walls: Vec<Vec<Point>>,
    pub objects: Vec<Vec<Point>>,
    pub doors: Vec<Vec<Point>>,
    /// The portals that let light through.
    pub windows: Vec<Vec<Point>>,
}

pub(super) struct Survey {
    size: [usize; 2],
    origin: Point,
    /// With the margin.
    whole: Plan,
    /// The same with its doors shut, and without objects.
    shut: Plan,
}

impl Survey {
    pub fn new(size: [usize; 2], origin: Point, Drawing { walls, objects, doors, windows }: &Drawing) -> Self {
        let blank = Plan::new(size.map(|side| side + 2 * MARGIN));
        let mut survey = Self { size, origin, whole: blank.clone(), shut: blank };
        let lines = walls.iter().map(|line| (line, !is_pillar(line))).chain(objects.iter().map(|line| (line, false)));
        for (line, is_building) in lines {
            let crossed = Vec::from_iter(line.windows(2).flat_map(survey.crossings()));
            if crossed.is_empty() && is_pillar(line) {
                survey.add_pillar(line);
            }
            for (site, axis) in crossed {
                survey.whole[site].parted[axis] = true;
                survey.shut[site].parted[axis] |= is_building;
            }
        }
        let [doors, windows] = [doors, windows].map(|all| Vec::from_iter(all.iter().flat_map(|it| survey.ways(it))));
        doors.iter().chain(&windows).for_each(|&(site, axis)| survey.shut[site].parted[axis] = true);
        doors.iter().for_each(|&(site, axis)| survey.open(site, axis));
        survey.glaze(&windows);
        survey
    }

    /// One that stands between the middles of squares, as on a corner of the grid.
    fn add_pillar(&mut self, outline: &[Point]) {
        let places = Vec::from_iter(outline.iter().map(|&point| Self::place(self.origin, point)));
        let span = |axis: usize| {
            places.iter().fold([f64::MAX, f64::MIN], |[low, high], it| [low.min(it[axis]), high.max(it[axis])])
        };
        let spans = [0, 1].map(span);
        let site = spans.map(|[low, high]| (low.midpoint(high) - 0.01).floor());
        if spans.iter().all(|[low, high]| high - low >= THINNEST_PILLAR) && self.holds(site) {
            self.whole[site.map(|at| at as usize)].has_pillar = true;
        }
    }

    /// A portal that is a room's only opening is an arch, and the rest are windows.
    fn glaze(&mut self, windows: &[(Site, usize)]) {
        let rooms = self.shut.regions();
        let room = |site: Site| rooms[self.whole.place(site)];
        let doorways = self.whole.sites().filter(|&site| self.whole[site].is_doorway);
        let entered = BTreeSet::from_iter(doorways.map(room).chain([rooms[0]]));
        let is_window = |&&(site, axis): &&(Site, usize)| {
            [Some(site), self.whole.next(site, axis)].into_iter().flatten().all(|side| entered.contains(&room(side)))
        };
        let (windows, arches): (Vec<&(Site, usize)>, Vec<_>) = windows.iter().partition(is_window);
        for &(site, axis) in windows {
            self.whole[site].parted[axis] = true;
            self.whole[site].glazed[axis] = true;
        }
        arches.into_iter().for_each(|&(site, axis)| self.open(site, axis));
    }

    fn holds(&self, site: [f64; 2]) -> bool {
        (0..2).all(|axis| (0.0..(self.whole.size[axis] - 1) as f64).contains(&site[axis]))
    }

    fn place(origin: Point, point: Point) -> [f64; 2] {
        [point.x - origin.x + MARGIN as f64, point.y - origin.y + MARGIN as f64]
    }

    /// For a stretch of line, each square whose way to its next neighbour along an axis it crosses.
    fn crossings(&self) -> impl Fn(&[Point]) -> Vec<(Site, usize)> + use<> {
        let (origin, size) = (self.origin, self.whole.size);
        move |ends| {
            let (from, to, mut crossed) = (Self::place(origin, ends[0]), Self::place(origin, ends[1]), Vec::new());
            for (axis, other) in [(0, 1), (1, 0)] {
                let first = |end: f64| ((end - MIDDLE[other]).ceil().max(0.0) as usize).min(size[other]);
                for lane in first(from[other].min(to[other]))..first(from[other].max(to[other])) {
                    let share = (lane as f64 + MIDDLE[other] - from[other]) / (to[other] - from[other]);
                    let before = (from[axis] + share * (to[axis] - from[axis]) - MIDDLE[axis]).floor();
                    if (0.0..(size[axis] - 1) as f64).contains(&before) {
                        crossed.push((if axis == 0 { [before as usize, lane] } else { [lane, before as usize] }, axis));
                    }
                }
            }
            crossed
        }
    }

    /// The ways between squares that a portal stands in: one at least, however narrow it is.
    fn ways(&self, portal: &[Point]) -> Vec<(Site, usize)> {
        let &[first, .., last] = portal else { return Vec::new() };
        let [from, to] = [first, last].map(|end| Self::place(self.origin, end));
        let mut ways = self.crossings()(&[first, last]);
        if ways.is_empty() {
            let axis = usize::from((to[0] - from[0]).abs() > (to[1] - from[1]).abs());
            let site = [0, 1].map(|at| (from[at].midpoint(to[at]) - if at == axis { MIDDLE[at] } else { 0.0 }).floor());
            ways.extend(self.holds(site).then_some((site.map(|at| at as usize), axis)));
        }
        ways
    }

    /// Makes a doorway, even if a wall is drawn across it.
    fn open(&mut self, site: Site, axis: usize) {
        self.whole[site].parted[axis] = false;
        for side in [Some(site), self.whole.next(site, axis)].into_iter().flatten() {
            self.whole[side].is_doorway = true;
        }
    }

    /// The map itself, with what is solid filled in.
    pub fn plan(self, notes: &mut Vec<String>) -> Plan {
        let (open, shut, mut plan) = (self.whole.regions(), self.shut.regions(), Plan::new(self.size));
        let sites: Vec<_> = plan.sites().map(|site| (site, site.map(|at| at + MARGIN))).collect();
        let outside = |regions: &[usize], site: Site| regions[self.whole.place(site)] == regions[0];
        let indoors = sites.iter().filter(|&&(_, site)| !outside(&shut, site));
        let is_dungeon = indoors.clone().count() as f64 >= DUNGEON * sites.len() as f64
            && !indoors.clone().any(|&(_, site)| outside(&open, site));
        // The inside of an object is what only its own outline parts from the largest part of a room.
        let (mut sizes, mut largest) = (vec![0; open.len()], vec![0; open.len()]);
        self.whole.sites().for_each(|site| sizes[open[self.whole.place(site)]] += 1);
        (0..open.len()).for_each(|at| largest[shut[at]] = sizes[open[at]].max(largest[shut[at]]));
        let mut rooms = vec![0; shut.len()];
        shut.iter().for_each(|&room| rooms[room] += 1);
        for &(own, site) in &sites {
            let at = self.whole.place(site);
            plan[own] = Tile { room: rooms[shut[at]], ..self.whole[site] };
            let is_object = sizes[open[at]] <= LARGEST_OBJECT && 2 * sizes[open[at]] < largest[shut[at]];
            plan[own].is_wall = is_object || is_dungeon && outside(&shut, site);
        }
        if is_dungeon && sites.iter().any(|&(_, site)| outside(&shut, site)) {
            notes.push("no door leads out of the rooms, so what lies around them is solid".into());
        }
        if sites.iter().any(|&(_, site)| self.whole[site].is_doorway) {
            notes.push("doors are open".into());
        }
        plan
    }
}

/// A small wall that ends where it began.
fn is_pillar(line: &[Point]) -> bool {
    let (Some(first), Some(last)) = (line.first(), line.last()) else { return false };
    let apart = |point: &Point| (point.x - first.x).abs().max((point.y - first.y).abs());
    apart(last) < 0.1 && line.iter().all(|point| apart(point) <= WIDEST_PILLAR)
}
