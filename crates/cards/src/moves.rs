//! Where a card's rules send a creature.

use beleaguer_state::setup::Goal;
use beleaguer_state::{Action, Direction, Encounter, Gait, Offer, Paths, Square, Squares, Terrain, UnitId};

use crate::scene::{Quarry, Scene};

/// Room to work out moves in.
#[derive(Clone, Debug)]
pub(crate) struct Legs {
    paths: Paths,
    destinations: Squares,
}

impl Legs {
    pub fn new(encounter: &Encounter) -> Self {
        Self { paths: Paths::new(encounter), destinations: Squares::new(encounter) }
    }
}

/// What a rule has to say at one decision.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Order {
    Do(Action),
    /// Later rules may have it act, but not move.
    Stay,
}

impl Scene<'_, '_> {
    fn here(&self) -> Square {
        self.state.footprint(self.unit).at
    }

    /// The first of these gaits that is on offer.
    pub fn gait(&self, gaits: &[Gait]) -> Option<Gait> {
        let mut offered = 0;
        self.state.for_each_offer(|offer| offered |= if let Offer::Moves(gait) = offer { 1 << gait as u8 } else { 0 });
        gaits.iter().copied().find(|&gait| offered >> gait as u8 & 1 != 0)
    }

    fn go(&self, gait: Gait, to: Square) -> Order {
        if to == self.here() && gait != Gait::Pass { Order::Stay } else { Order::Do(Action::Move { gait, to }) }
    }

    /// The destination with the most merit, and of those the nearest. One with no merit will not do.
    fn go_to_best(&self, gait: Gait, legs: &mut Legs, merit: impl Fn(Square) -> Option<i32>) -> Option<Order> {
        self.state.destinations(gait, &mut legs.destinations);
        let may_stay = !matches!(gait, Gait::Retreat | Gait::Pass);
        let squares = may_stay.then(|| self.here()).into_iter().chain(legs.destinations.iter());
        let ranked = squares.filter_map(|to| Some(((-merit(to)?, to.distance(self.here())), to)));
        ranked.min_by_key(|&(rank, _)| rank).map(|(_, to)| self.go(gait, to))
    }

    fn gap(&self, at: Square, foe: UnitId) -> i32 {
        self.state.footprint(self.unit).moved_to(at).distance(self.state.footprint(foe)).into()
    }

    fn least_gap(&self, at: Square) -> i32 {
        self.foes.iter().map(|foe| self.gap(at, foe)).min().unwrap_or(0)
    }

    /// Toward the nearest square from which it can strike any foe.
    pub fn close(&self, gait: Gait, legs: &mut Legs) -> Option<Order> {
        Some(self.go(self.gait(&[gait])?, self.state.approach(gait, self.foes, &mut legs.paths)?))
    }

    /// To the first choice of the foes that it can get at now. In a melee it stays, if one in reach will do.
    pub fn go_for(&self, quarry: Quarry, legs: &mut Legs) -> Option<Order> {
        if self.is_engaged() {
            return self.pick(quarry, self.state.foes_in_reach(self.unit)).map(|_| Order::Stay);
        }
        let gait = self.gait(&[Gait::Walk])?;
        self.first_choice(quarry, |foe| {
            let to = self.state.approach(gait, foe.into(), &mut legs.paths)?;
            self.state.reaches_from(self.unit, to, foe).then(|| self.go(gait, to))
        })
    }

    /// To a square from which it strikes a foe with a friend opposite, or from above.
    pub fn flank(&self, quarry: Quarry, legs: &mut Legs) -> Option<Order> {
        let (state, unit, gait) = (self.state, self.unit, self.gait(&[Gait::Walk])?);
        self.first_choice(quarry, |foe| {
            let has_edge = |at| state.would_flank(unit, at, foe) || state.has_high_ground(unit, at, foe);
            self.go_to_best(gait, legs, |at| (state.reaches_from(unit, at, foe) && has_edge(at)).then_some(0))
        })
    }

    /// To a square from which a pass strikes, and afterwards as far on as it can.
    pub fn pass(&self, quarry: Quarry, legs: &mut Legs) -> Option<Order> {
        if self.state.is_passing() {
            return self.away(&[Gait::Onward], legs);
        }
        let gait = self.gait(&[Gait::Pass])?;
        self.first_choice(quarry, |foe| {
            self.go_to_best(gait, legs, |at| self.state.reaches_from(self.unit, at, foe).then_some(0))
        })
    }

    fn first_choice(&self, quarry: Quarry, mut attempt: impl FnMut(UnitId) -> Option<Order>) -> Option<Order> {
        let mut untried = self.foes_in_range();
        std::iter::from_fn(|| self.pick(quarry, untried).inspect(|&foe| untried -= foe)).find_map(&mut attempt)
    }

    /// As near to the foes as it can be with none of them having it in range.
    pub fn stand_off(&self, legs: &mut Legs) -> Option<Order> {
        if self.is_engaged() {
            return None;
        }
        let is_safe = |at| self.foes.iter().all(|foe| self.gap(at, foe) > self.range(foe).into());
        match self.gait(&[Gait::Walk]) {
            Some(gait) => self.go_to_best(gait, legs, |at| is_safe(at).then(|| -self.least_gap(at))),
            None => is_safe(self.here()).then_some(Order::Stay),
        }
    }

    /// To the square with the fewest open ones around it.
    pub fn take_narrows(&self, legs: &mut Legs) -> Option<Order> {
        let map = self.state.encounter().map();
        let is_shut = |at| matches!(map.terrain(at), Terrain::Wall | Terrain::Window | Terrain::Table);
        let walls = |at: Square| Direction::ALL.iter().filter(|&&way| is_shut(at.step(way))).count() as i32;
        match self.gait(&[Gait::Walk]) {
            _ if self.is_engaged() => None,
            Some(gait) => self.go_to_best(gait, legs, |at| Some(walls(at))),
            None => Some(Order::Stay),
        }
    }

    /// By the first of these gaits that is on offer: toward the exit if its side has one, and else far from all foes.
    pub fn away(&self, gaits: &[Gait], legs: &mut Legs) -> Option<Order> {
        let Some(gait) = self.gait(gaits) else { return Some(Order::Stay) };
        let escapes = self.state.encounter().side(self.decision.side).goal == Goal::Escape;
        match escapes.then(|| self.state.approach_exit(gait, &mut legs.paths)).flatten() {
            Some(to) if to != self.here() => Some(self.go(gait, to)),
            _ => self.go_to_best(gait, legs, |at| Some(self.least_gap(at))),
        }
    }
}
