//! The [`Agent`] trait, the [`Random`] agent, and [`play`]ing one fight.
//!
//! ```
//! use beleaguer_agent::{Agent, Random, play};
//! use beleaguer_state::{Action, Encounter, KeyedDice, Maneuver, State};
//! # use beleaguer_state::setup::{Creature, Rules, Setup, Side, Weapon};
//! # let armed = |name: &str, column| {
//! #     let mut creature = Creature::new(name, beleaguer_state::Square::new(column, 0));
//! #     creature.attacks.push(Weapon::new("club", "1d6".parse().unwrap()));
//! #     Side::new(name, vec![creature])
//! # };
//! # let mut setup = Setup::new(Rules::Bx, "..".parse()?);
//! # setup.sides = vec![armed("red", 0), armed("blue", 1)];
//! # let encounter = Encounter::new(setup)?;
//!
//! /// Attacks when it can, and otherwise does nothing.
//! #[derive(Default)]
//! struct Stubborn(Vec<Action>);
//!
//! impl Agent for Stubborn {
//!     fn choose(&mut self, state: &State) -> Action {
//!         state.actions(&mut self.0);
//!         let wanted = |action: &&Action| action.maneuvers().contains(Maneuver::Attack) || **action == Action::Done;
//!         *self.0.iter().find(wanted).unwrap_or(&self.0[0])
//!     }
//! }
//!
//! let mut agents: [Box<dyn Agent>; 2] = [Box::new(Stubborn::default()), Box::new(Random::new())];
//! let mut state = State::new(&encounter);
//! let outcome = play(&mut state, &mut agents, &mut KeyedDice::new(1), &mut ());
//! assert_eq!(state.outcome(), Some(outcome));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod play;
mod player;
mod random;

pub use play::{Observer, play};
pub use player::Player;
pub use random::Random;

use beleaguer_state::{Action, State, Step};

/// Something that chooses actions. It never sees the fight's dice.
pub trait Agent: Send {
    /// A new fight begins. From here on, the agent's choices must depend only on this seed and on the positions
    /// that it is shown, so that a game can be played again.
    fn begin(&mut self, seed: u64) {
        let _ = seed;
    }

    /// One of the actions on offer. The position is always a decision, and the agent plays the side that makes it.
    fn choose(&mut self, state: &State) -> Action;

    /// Whether it wants to be told of every step. A fight is quicker without.
    fn watches(&self) -> bool {
        false
    }

    /// Any side has acted, or the dice have been rolled. It may not be called unless the agent [watches](Self::watches).
    fn see(&mut self, step: Step) {
        let _ = step;
    }

    /// The fight has ended in this position, or has been broken off in it.
    fn end(&mut self, state: &State) {
        let _ = state;
    }

    /// What has kept it from choosing as it should since the fight began, if anything has. An agent with a fault
    /// must still return actions that are on offer, but the fight's result says nothing of its play.
    fn fault(&self) -> Option<&str> {
        None
    }
}
