//! The board, units, rounds, maneuvers and dice of an old-school tabletop fight. No files, no agents, no threads.
//!
//! A loose [`Setup`](setup::Setup) is checked into an [`Encounter`], which never changes. A [`State`] is one
//! position of it: a [decision](State::decision), a [roll](State::roll), or [the end](State::outcome).
//!
//! ```
//! use beleaguer_state::setup::{Creature, Rules, Setup, Side, Weapon};
//! use beleaguer_state::{Dice, Encounter, Script, SideId, Square, State};
//!
//! let mut knight = Creature::new("knight", Square::new(0, 0));
//! knight.hp = Dice::flat(8);
//! knight.attacks.push(Weapon::new("sword", "1d8".parse()?));
//! let mut rat = Creature::new("rat", Square::new(4, 1));
//! (rat.hp, rat.maneuvers) = (Dice::flat(3), Default::default());
//!
//! let mut setup = Setup::new(Rules::Bx, "..#..\n.....".parse()?);
//! setup.sides = vec![Side::new("party", vec![knight]), Side::new("vermin", vec![rat])];
//! setup.sides[0].initiative = Some(1.0);
//! let encounter = Encounter::new(setup)?;
//!
//! // A round is a series of small choices.
//! let mut state = State::new(&encounter);
//! for text in ["press", "move to [3, 1]", "attack rat with sword"] {
//!     state.act(state.parse_action(text)?, &mut ())?;
//! }
//! assert_eq!(state.to_string(), "..#..\n...ab\n");
//!
//! // Rules ask for rolls with exact odds. Dice may be random, listed or, as here, scripted.
//! assert_eq!(state.roll().and_then(|roll| roll.needs()), Some(9));
//! state.roll_dice(&mut Script::new([9, 3]), &mut ());
//! assert_eq!(state.outcome().and_then(|outcome| outcome.winner()), Some(SideId::FIRST));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ability;
mod action;
mod board;
mod combat;
mod dice;
mod encounter;
mod event;
mod ids;
mod magic;
mod maneuver;
mod maneuvers;
mod movement;
mod now;
mod numbering;
mod per_unit;
mod round;
pub mod setup;
mod state;

pub use ability::{Bonuses, Charm, Consequence, Crossing, Label};
pub use action::{Action, Aim, Gait, Guard, Offer, Plan, Strike, Way};
pub use beleaguer_input::{Dice, DiceError};
pub use board::{Direction, Footprint, Map, MapError, Square, Squares, Terrain};
pub use combat::{Blow, Forecast, Modifiers, Style};
pub use dice::{KeyedDice, Purpose, Roll, Roller, Script, mix};
pub use encounter::Encounter;
use event::Log;
pub use event::{Event, Sink};
pub use ids::{SideId, UnitId, UnitSet, Units};
pub use maneuver::{Maneuver, ManeuverSet};
pub use maneuvers::Landing;
pub use maneuvers::position::Flanks;
pub use movement::Paths;
pub use now::{EffectNow, Mark, Now, NowError, Shock, UnitNow};
pub use per_unit::PerUnit;
pub use round::{End, Outcome, Phase};
pub use state::{Decision, Fate, Prompt, Standardiser, State, Step, StepError};

beleaguer_input::named! {
    setup::Light: "light", "darkness" = "dark", "day" = "daylight", "sunlight" = "daylight";
    Direction: "direction";
    Fate: "fate";
    Mark: "mark";
    Shock: "morale check";
    setup::Goal: "goal";
    setup::Shield: "shield";
    setup::Temperament: "temperament";
}
