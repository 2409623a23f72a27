//! Where a power can be aimed, and whom it then catches.

use crate::encounter::Working;
use crate::setup::{Area, Targets};
use crate::state::Health;
use crate::{Action, Aim, Footprint, Square, State, Terrain, UnitId, UnitSet};

const fn squares(feet: u16) -> u16 {
    feet / 5
}

impl State<'_> {
    /// The units that an effect of a unit's power would reach with this aim, before its limit and their saves.
    /// The aim is not checked.
    pub fn caught(&self, user: UnitId, power: u8, effect: u8, aim: Aim) -> UnitSet {
        let working = self.effect_of(user, power, effect).1;
        let mut open = self.open_to(user, working, working.affects);
        if working.effect.range == 0 && working.effect.targets == Targets::All && working.effect.area != Area::One {
            open -= self.with_mount(user);
        }
        match aim {
            Aim::Unit(target) if working.effect.area == Area::One => open & target,
            _ => self.in_area(user, working, aim, open),
        }
    }

    /// The units that an effect of a unit's power can affect, wherever they are.
    pub fn affected_by(&self, user: UnitId, power: u8, effect: u8) -> UnitSet {
        let working = self.effect_of(user, power, effect).1;
        self.open_to(user, working, working.affects)
    }

    /// The units that an effect of a unit's power may be aimed at from where it stands,
    /// or `None` if the effect is aimed at a square.
    pub fn units_to_aim_at(&self, user: UnitId, power: u8, effect: u8) -> Option<UnitSet> {
        let working = self.effect_of(user, power, effect).1;
        let (me, grid, range) = (self.footprint(user), &self.encounter.grid, squares(working.effect.range));
        let intended = self.open_to(user, working, working.intended);
        match (working.effect.area, range) {
            (Area::One, 0) => Some(intended & user),
            (Area::One, 1) => Some(
                intended
                    .filter(|it| it == user || self.distance(user, it) == 0 || grid.reaches(me, self.footprint(it), 1)),
            ),
            (Area::One, _) => Some(intended.filter(|it| {
                // With no casting check to be hindered, it must see its target.
                let is_seen = self.encounter.rule_set().casting_checks || self.sees(user, it);
                u16::from(self.distance(user, it)) <= range && is_seen && grid.walls.in_sight(me, self.footprint(it))
            })),
            (Area::Burst(_) | Area::Cube(_), 0) => {
                let any = !self.in_area(user, working, Aim::Unit(user), intended).is_empty();
                Some(any.then_some(user).into())
            }
            _ => None,
        }
    }

    /// Whether an area effect of a unit's power may be aimed at this square: it is in range and in sight,
    /// and the area holds someone whom the effect is meant for.
    pub fn can_aim_at(&self, user: UnitId, power: u8, effect: u8, square: Square) -> bool {
        let working = self.effect_of(user, power, effect).1;
        self.is_good_aim(user, working, square, self.open_to(user, working, working.intended))
    }

    fn is_good_aim(&self, user: UnitId, working: &Working, square: Square, intended: UnitSet) -> bool {
        let (me, map) = (self.footprint(user), self.encounter.map());
        let distance = u16::from(me.distance(square.into()));
        let pointed = matches!(working.effect.area, Area::Line(_) | Area::Cone(..));
        map.terrain(square) != Terrain::Wall
            && (u16::from(pointed)..=aiming_range(working)).contains(&distance)
            && self.encounter.grid.walls.in_sight(me, square.into())
            && !self.in_area(user, working, Aim::Square(square), intended).is_empty()
    }

    pub(crate) fn can_aim(&self, action: Action, square: Square) -> bool {
        let (Action::Use { power, effect, .. }, Some(decision)) = (action, self.decision()) else { return false };
        self.can_aim_at(decision.unit, power, effect, square)
    }

    pub(crate) fn aims(&self, user: UnitId, action: Action) -> impl Iterator<Item = Square> {
        let working = if let Action::Use { power, effect, .. } = action {
            Some(self.effect_of(user, power, effect).1)
        } else {
            None
        };
        working.into_iter().flat_map(move |working| self.good_aims(user, working))
    }

    fn good_aims(&self, user: UnitId, working: &Working) -> impl Iterator<Item = Square> {
        let (me, map, range) = (self.footprint(user), self.encounter.map(), aiming_range(working));
        let extent = match working.effect.area {
            Area::Burst(feet) | Area::Cube(feet) => squares(feet),
            Area::Line(feet) if working.effect.range > 0 => squares(feet),
            _ => 0,
        };
        let intended = self
            .open_to(user, working, working.intended)
            .filter(|it| u16::from(self.distance(user, it)) <= range + extent);
        let range = if intended.is_empty() { 0 } else { range.min(128) as u8 };
        let span = move |from: u8, edge: u8| {
            from.saturating_sub(range)..from.saturating_add(me.size).saturating_add(range).min(edge)
        };
        let window = span(me.at.row, map.height())
            .flat_map(move |row| span(me.at.column, map.width()).map(move |column| Square::new(column, row)));
        window.filter(move |&square| self.is_good_aim(user, working, square, intended))
    }

    pub(super) fn has_aim(&self, user: UnitId, power: u8, effect: u8) -> bool {
        let working = self.effect_of(user, power, effect).1;
        let intended = self.open_to(user, working, working.intended);
        intended.iter().any(|it| self.is_good_aim(user, working, self.unit(it).at, it.into()))
            || self.good_aims(user, working).next().is_some()
    }

    /// Of these units, those on which the effect would do anything now.
    fn open_to(&self, user: UnitId, working: &Working, units: UnitSet) -> UnitSet {
        let need = &working.need;
        (units & self.open_to_attack_by(user)).filter(|unit| {
            let it = self.unit(unit);
            let is_needed = need.is_always
                || need.wounds && it.hp < it.max_hp
                || need.conditions.iter().any(|&condition| self.is(unit, condition))
                || it.health == Health::Up && need.lacked & !it.charms != 0
                || need.borne & it.charms != 0;
            is_needed
                && (!working.effect.filter.unengaged || self.engagers(unit).is_empty())
                && !self.is_unaffected(unit, user, working.nature)
        })
    }

    /// The squares that an effect of a unit's power would cover with this aim. One that has no area covers none.
    pub fn area(&self, user: UnitId, power: u8, effect: u8, aim: Aim) -> Vec<Square> {
        let (map, walls) = (self.encounter.map(), &self.encounter.grid.walls);
        self.with_area(user, self.effect_of(user, power, effect).1, aim, |from, covers| {
            let is_covered = |&it: &Square| covers(it) && walls.in_sight(from, it.into());
            map.squares().filter(|&it| map.terrain(it) != Terrain::Wall).filter(is_covered).collect()
        })
    }

    fn in_area(&self, user: UnitId, working: &Working, aim: Aim, units: UnitSet) -> UnitSet {
        let walls = &self.encounter.grid.walls;
        self.with_area(user, working, aim, |from, covers| {
            units.filter(|unit| self.footprint(unit).squares().any(|it| covers(it) && walls.in_sight(from, it.into())))
        })
    }

    /// Gives `within` the place that an area spreads from, and its shape.
    #[inline(always)]
    fn with_area<T: Default>(
        &self,
        user: UnitId,
        working: &Working,
        aim: Aim,
        within: impl FnOnce(Footprint, &dyn Fn(Square) -> bool) -> T,
    ) -> T {
        let me = self.footprint(user);
        let centre = match aim {
            Aim::Unit(unit) => self.footprint(unit),
            Aim::Square(square) if self.encounter.map().contains(square) => square.into(),
            Aim::Square(_) => return T::default(),
        };
        let nearest = |from: u8, to: u8| to.clamp(from, from + me.size - 1);
        let mouth = Square::new(nearest(me.at.column, centre.at.column), nearest(me.at.row, centre.at.row));
        let heading = offset(mouth, centre.at);
        // How far along the heading a square lies, and how far to its side, both times the heading's length.
        let place = |from: Square, square: Square| {
            let (right, down) = offset(from, square);
            (right * heading.0 + down * heading.1, (right * heading.1 - down * heading.0).abs())
        };
        let on_line = |aside: i64| 4 * aside * aside <= heading.0 * heading.0 + heading.1 * heading.1;
        match working.effect.area {
            Area::One => T::default(),
            Area::Burst(feet) => within(centre, &|it| u16::from(centre.distance(it.into())) <= squares(feet)),
            Area::Cube(feet) => {
                let side = i64::from(squares(feet).max(1));
                let spans = |along: i64| (-(side - 1) / 2..side / 2 + i64::from(centre.size)).contains(&along);
                within(centre, &|it| spans(offset(centre.at, it).0) && spans(offset(centre.at, it).1))
            }
            Area::Line(feet) if working.effect.range > 0 => within(centre, &|it| {
                let (along, aside) = place(centre.at, it);
                along >= 0 && on_line(aside) && u16::from(centre.at.distance(it)) < squares(feet)
            }),
            Area::Line(length) | Area::Cone(length, _) => {
                let width = if let Area::Cone(_, width) = working.effect.area { i64::from(width) } else { 0 };
                within(mouth.into(), &|it| {
                    let (along, aside) = place(mouth, it);
                    let inside = on_line(aside) || 2 * aside * i64::from(length) <= along * width;
                    along > 0 && inside && u16::from(mouth.distance(it)) <= squares(length)
                })
            }
        }
    }
}

/// How far away the aim may be. What runs from the user is aimed at a square within its length.
fn aiming_range(working: &Working) -> u16 {
    match (working.effect.area, working.effect.range) {
        (Area::Line(length), 0) | (Area::Cone(length, _), _) => squares(length),
        (_, range) => squares(range),
    }
}

fn offset(from: Square, to: Square) -> (i64, i64) {
    (i64::from(to.column) - i64::from(from.column), i64::from(to.row) - i64::from(from.row))
}
