//! The settings that any agent takes.

use beleaguer_agent::Agent;
use beleaguer_heuristic::{Fallible, InCharacter};
use beleaguer_state::Encounter;

use super::setting::Settings;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Handicap {
    pub skill: f64,
    in_character: bool,
}

impl Default for Handicap {
    fn default() -> Self {
        Self { skill: 1.0, in_character: false }
    }
}

impl Handicap {
    pub const KEYS: [&str; 2] = ["skill", "character"];

    pub fn read(given: &Settings) -> Result<Self, String> {
        Ok(Self {
            skill: given.get("skill").map_or(Ok(1.0), |it| it.fraction())?,
            in_character: given.get("character").map_or(Ok(false), |it| it.is_first_of(["on", "off"]))?,
        })
    }

    /// Those that are not the default.
    pub fn settings(self) -> impl Iterator<Item = String> {
        let skill = (self.skill < 1.0).then(|| format!("skill={}", self.skill));
        skill.into_iter().chain(self.in_character.then(|| "character=on".into()))
    }

    pub fn dress<'e>(self, encounter: &Encounter, mut agent: Box<dyn Agent + 'e>) -> Box<dyn Agent + 'e> {
        if self.skill < 1.0 {
            agent = Box::new(Fallible::new(encounter, agent, self.skill));
        }
        if self.in_character { Box::new(InCharacter::new(encounter, agent)) } else { agent }
    }
}
