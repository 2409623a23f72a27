//! A score with the luck taken out by playouts, which costs far more than the formula and removes far more noise.
//!
//! Each side has a stand-in that is quick to play. A game's expected score is that of the stand-ins from the start,
//! plus what each departure from their choices changes in that. So no roll's luck enters at all, and playouts that
//! only estimate those terms leave the sum unbiased.

use beleaguer_agent::{Agent, play};
use beleaguer_heuristic::Greedy;
use beleaguer_state::{Action, Encounter, KeyedDice, SideId, State, mix};

use crate::{AgentSpec, Player};

/// Sets the playouts' dice apart from the game's.
const STREAM: u64 = u64::from_be_bytes(*b"hindsigh");

pub(super) struct Hindsight<'e> {
    stand_ins: [Box<dyn Agent + 'e>; 2],
    /// Whether a side's stand-in is the agent itself, which never departs from it.
    is_itself: [bool; 2],
    scratch: State<'e>,
    playouts: u32,
    seed: u64,
    /// The first side's score so far. While `has_departed`, it lacks the worth of the position that was reached.
    total: f64,
    has_departed: bool,
}

impl<'e> Hindsight<'e> {
    pub(super) fn new(
        encounter: &'e Encounter,
        sides: [(&AgentSpec, &Player<'e>); 2],
        playouts: u32,
        seed: u64,
    ) -> Self {
        Self {
            stand_ins: sides
                .map(|(spec, player)| if spec.is_reflex() { player.agent() } else { Box::new(Greedy::new(encounter)) }),
            is_itself: sides.map(|(spec, _)| spec.is_reflex()),
            scratch: State::new(encounter),
            playouts,
            seed: mix(STREAM, seed),
            total: 0.0,
            has_departed: true,
        }
    }

    /// The first side's mean score when the stand-ins play on. All positions meet the same dice, so errors cancel.
    fn worth(&mut self, state: &State<'e>) -> f64 {
        let mut playout = |number: u32| {
            let seed = mix(self.seed, number.into());
            (0..).zip(&mut self.stand_ins).for_each(|(side, agent)| agent.begin(mix(seed, side)));
            self.scratch.clone_from(state);
            play(&mut self.scratch, &mut self.stand_ins, &mut KeyedDice::new(seed), &mut ()).score(SideId::FIRST)
        };
        (0..self.playouts).map(&mut playout).sum::<f64>() / f64::from(self.playouts)
    }

    /// A side is about to take an action. Departures with no roll between them count as one.
    pub(super) fn acting(&mut self, state: &State<'e>, side: SideId, action: Action) {
        if !self.has_departed && !self.is_itself[side.index()] && self.stand_ins[side.index()].choose(state) != action {
            self.total -= self.worth(state);
            self.has_departed = true;
        }
    }

    /// The position's dice are about to be rolled.
    pub(super) fn rolling(&mut self, state: &State<'e>) {
        if std::mem::take(&mut self.has_departed) {
            self.total += self.worth(state);
        }
    }

    /// The first side's adjusted score, given its real one. A forfeit is one last departure.
    pub(super) fn adjusted(mut self, end: &State<'e>, score: f64) -> f64 {
        match (self.has_departed, end.outcome()) {
            (true, _) => self.total + score,
            (false, Some(_)) => self.total,
            (false, None) => self.total + score - self.worth(end),
        }
    }
}
