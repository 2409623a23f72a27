//! All that the rest of the program knows of a maneuver that the engine itself plays.

use beleaguer_rules::{Mind, Round};

use crate::{Encounter, UnitId};

pub(super) const TACTICS: &str = "B/X tactics";
pub(super) const ARMS: &str = "BECMI maneuvers";
pub(super) const ZONES: &str = "Melee zones";
pub(super) const DYNAMIC: &str = "Dynamic movement";
pub(super) const AID: &str = "Magic and aid";
pub(super) const ATTACKS: &str = "Plain attacks";
pub(super) const MOVEMENT: &str = "Plain movement";

/// Its numbers stand beside it, in its file.
pub(crate) struct Descriptor {
    pub name: &'static str,
    pub summary: &'static str,
    /// The group with which it shares a colour in plots.
    pub family: &'static str,
    /// What a unit that uses it does, up to any target.
    pub does: &'static str,
    /// The least mind that can use it.
    pub mind: Mind,
    /// The only kind of round that it can be played in.
    pub round: Option<Round>,
    /// In a phased round it is declared.
    pub is_declared: bool,
    /// Whether a unit has the class and the gear for it.
    pub may_use: fn(&Encounter, UnitId) -> bool,
}

impl Descriptor {
    pub(super) const USUAL: Self = Self {
        name: "",
        summary: "",
        family: "",
        does: "",
        mind: Mind::Intelligent,
        round: None,
        is_declared: false,
        may_use: |_, _| true,
    };
}
