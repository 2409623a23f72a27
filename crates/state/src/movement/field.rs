use crate::board::{Bits, Edges, Layout};
use crate::ids::ones;
use crate::setup::Goal;
use crate::{Direction, Footprint, Gait, SideId, Square, State, UnitId, UnitSet};

/// The board as one unit finds it for one move. Its squares are top left corners.
pub(super) struct Field<'a, const W: usize> {
    pub layout: Layout,
    pub start: Square,
    /// Where it may step.
    pub open: Bits<W>,
    /// Where it may stop, its own square included.
    pub free: Bits<W>,
    /// Where a step costs double.
    pub slow: Bits<W>,
    /// Where its move ends.
    pub stops: Bits<W>,
    /// Where it is in an able foe's reach, if it may step on from there.
    pub zone: Bits<W>,
    /// The squares in a reach of 1 of some foes, which a move often heads for.
    pub beside: (UnitSet, Bits<W>),
    /// Every step costs one square, and any two open neighbours are joined.
    pub is_even: bool,
    ground: usize,
    steps: &'a Edges,
    /// For each direction, the squares from which it may step that way, if it must keep away from some foes.
    away: Option<&'a [Bits<W>; 8]>,
}

impl<const W: usize> Field<'_, W> {
    /// Which of the encounter's kinds of ground decides its steps, unless some foes do too.
    #[inline(always)]
    pub fn ground(&self) -> Option<usize> {
        self.away.is_none().then_some(self.ground)
    }

    pub fn without_allies(&self) -> Self {
        Self { free: self.open, ..*self }
    }

    /// The open squares one step from these, and perhaps these too.
    #[inline(always)]
    pub fn forward(&self, from: Bits<W>) -> Bits<W> {
        match self.away {
            None => self.steps.spread(from) & self.open,
            Some(away) => self.forward_away(away, from),
        }
    }

    #[inline(never)]
    fn forward_away(&self, away: &[Bits<W>; 8], from: Bits<W>) -> Bits<W> {
        let steps = Direction::all().zip(away).map(|(way, &allowed)| (from & allowed).shifted(self.layout, way));
        steps.fold(Bits::EMPTY, |all, step| all | step) & self.open
    }

    /// The open squares from which one step leads to these, and perhaps these too.
    #[inline(always)]
    pub fn backward(&self, to: Bits<W>) -> Bits<W> {
        match self.away {
            None => self.steps.spread(to) & self.open,
            Some(away) => self.backward_away(away, to),
        }
    }

    #[inline(never)]
    fn backward_away(&self, away: &[Bits<W>; 8], to: Bits<W>) -> Bits<W> {
        let steps = Direction::all().zip(away).map(|(way, &allowed)| to.shifted(self.layout, way.turned(4)) & allowed);
        steps.fold(Bits::EMPTY, |all, step| all | step) & self.open
    }

    #[inline]
    pub fn allows_step(&self, way: Direction) -> bool {
        self.steps.joins(self.start, way)
            && self.away.is_none_or(|away| away[way as usize].holds(self.layout, self.start))
    }

    #[inline(always)]
    pub fn only(&self, square: Square) -> Bits<W> {
        Bits::of(self.layout, square)
    }
}

impl State<'_> {
    #[inline(always)]
    pub(super) fn with_field<const W: usize, T>(
        &self,
        unit: UnitId,
        gait: Gait,
        work: impl FnOnce(&Field<W>) -> T,
    ) -> T {
        let encounter = self.encounter;
        let kind = self.kind_of_ground(unit);
        let (grid, layout, ground) = (&encounter.grid, encounter.grid.layout, &encounter.grounds[kind]);
        let (me, side) = (self.footprint(unit), encounter.side_of(unit));
        let board = |side: SideId| Bits::<W>::load(&self.occupancy[side.index() * Bits::<W>::WORDS..]);
        let mut allies = board(side);
        let foes = match encounter.sides().len() {
            2 => board(SideId(1 - side.0)),
            _ => encounter.sides().filter(|&other| other != side).fold(Bits::EMPTY, |all, other| all | board(other)),
        };
        let start = Bits::of(layout, me.at);
        if me.size == 1 && allies.holds(layout, me.at) {
            allies -= start;
        } else {
            allies.toggle(layout, me);
        }
        let mut open = Bits::load(&ground.fits) - foes.corners(layout, me.size);
        if !self.core.holders.is_empty() {
            open &= self.held_within(me.size);
        }
        let mut stops = Bits::EMPTY;
        if encounter.side(side).goal == Goal::Escape {
            stops = Bits::load(&grid.exits).corners(layout, me.size);
        }
        let all_foes = (encounter.foes(unit) & self.present()) - encounter.casts.mounts;
        let able = all_foes & self.able();
        let beside = self.reach_of_part(able, foes, all_foes);
        let mut zone = self.lengthened(beside, able).corners(layout, me.size);
        if gait == Gait::Run && encounter.is_phased() {
            open -= zone;
        }
        let left_behind = match gait {
            Gait::Withdraw | Gait::Retreat => self.engagers_at(unit, self.core.activation.origin),
            _ => UnitSet::NONE,
        };
        if !encounter.allows_moves_in_melee() {
            if !left_behind.is_empty() {
                zone = self.zone_of(able - left_behind).corners(layout, me.size);
            }
            (stops, zone) = (stops | zone, Bits::EMPTY);
        }
        let mut field = Field {
            layout,
            start: me.at,
            open: open | start,
            free: (open | start) - allies.corners(layout, me.size),
            slow: Bits::load(&ground.slow),
            stops: stops - start,
            zone,
            beside: (able, beside),
            is_even: ground.is_even && left_behind.is_empty(),
            ground: kind,
            steps: &ground.steps,
            away: None,
        };
        let away;
        if !left_behind.is_empty() {
            away = self.steps_away(unit, left_behind, self.budget(unit, gait));
            field.away = Some(&away);
        }
        work(&field)
    }

    /// Where a body is in the reach of all that hold it.
    #[inline(never)]
    fn held_within<const W: usize>(&self, size: u8) -> Bits<W> {
        let grid = &self.encounter.grid;
        let reach = |holder: UnitId| grid.reach_of(self.squares_of(holder.into()), self.reach(holder));
        self.core
            .holders
            .iter()
            .fold(Bits::load(&grid.inside), |all, holder| all & reach(holder).corners(grid.layout, size))
    }

    /// The squares in the reach of some foes.
    #[inline(never)]
    fn zone_of<const W: usize>(&self, foes: UnitSet) -> Bits<W> {
        self.lengthened(self.encounter.grid.reach_of(self.squares_of(foes), 1), foes)
    }

    /// The squares in a reach of 1 of some foes, given the squares that a larger set of them covers.
    #[inline(always)]
    fn reach_of_part<const W: usize>(&self, foes: UnitSet, covered: Bits<W>, covering: UnitSet) -> Bits<W> {
        let covered = if foes == covering { covered } else { covered - self.squares_of(covering - foes) };
        self.encounter.grid.reach_of(covered, 1)
    }

    /// The same with their long weapons.
    #[inline(always)]
    fn lengthened<const W: usize>(&self, beside: Bits<W>, foes: UnitSet) -> Bits<W> {
        let long = foes & self.encounter.casts.long_reach;
        if long.is_empty() { beside } else { beside | self.long_reach_of(long) }
    }

    #[inline(never)]
    fn long_reach_of<const W: usize>(&self, foes: UnitSet) -> Bits<W> {
        self.encounter.grid.reach_of(self.squares_of(foes.filter(|foe| self.reach(foe) > 1)), 2)
    }

    /// The squares that these units cover.
    #[inline(never)]
    pub(super) fn squares_of<const W: usize>(&self, mut units: UnitSet) -> Bits<W> {
        let mut squares = Bits::EMPTY;
        if units.is_empty() {
            return squares;
        }
        // Whole sides are on their boards already.
        for (side, board) in self.encounter.sides.iter().zip(self.occupancy.chunks_exact(Bits::<W>::WORDS)) {
            let riders = (*side & self.present()) - self.encounter.casts.mounts;
            if (riders - units).is_empty() {
                (squares, units) = (squares | Bits::load(board), units - *side);
            }
        }
        let carried = (units & self.encounter.casts.mounts).iter().map(|mount| self.encounter.rider_of(mount));
        for unit in (units - self.encounter.casts.mounts) | carried.collect::<UnitSet>() {
            squares.toggle(self.encounter.grid.layout, self.footprint(unit));
        }
        squares
    }

    /// For each direction, the squares from which a step that way brings a unit no nearer to any of these foes.
    #[inline(never)]
    fn steps_away<const W: usize>(&self, unit: UnitId, foes: UnitSet, budget: u16) -> [Bits<W>; 8] {
        let (grid, layout, me) = (&self.encounter.grid, self.encounter.grid.layout, self.footprint(unit));
        let inside = Bits::<W>::load(&grid.inside);
        let mut allowed = match &self.ground(unit).steps.boards {
            Some(boards) => boards.each_ref().map(|board| Bits::load(board)),
            None => [inside; 8],
        };
        for foe in foes.iter().map(|foe| self.footprint(foe)) {
            let overlapping =
                Footprint { at: foe.at.offset(1 - me.size as i8, 1 - me.size as i8), size: foe.size + me.size - 1 };
            let mut nearer = Bits::<W>::EMPTY;
            for corner in overlapping.squares().filter(|&corner| self.encounter.map().contains(corner)) {
                nearer.toggle(layout, corner.into());
            }
            for _ in 0..(budget + u16::from(me.distance(foe))).min(128) {
                let ring = (nearer.dilated(layout) & inside) - nearer;
                for way in ones(u8::MAX).map(usize::from) {
                    allowed[way] -= ring & nearer.shifted(layout, Direction::ALL[way].turned(4));
                }
                nearer |= ring;
            }
        }
        allowed
    }
}
