//! The keys of the language, in the groups in which tables take them.

/// What any definition has.
pub const TITLE: &[&str] = &["name", "like", "aliases", "summary"];
/// What a maneuver or a trait has besides.
#[rustfmt::skip]
pub const ABILITY: &[&str] = &["family", "does", "order", "mind", "tags", "numbers", "weapons", "late", "target", "range"];
/// When a part applies.
pub const PART: &[&str] = &["use", "when", "uses", "per"];
/// What a spell or an item has besides.
pub const POWER: &[&str] = &["source", "uses", "tier", "level", "advantage", "effects", "ignored"];
/// Where a power lands.
pub const AIM: &[&str] = &["range", "burst", "cube", "line", "cone", "targets", "creatures", "hit_dice", "repeats"];
/// Whether a step or a part applies.
pub const TEST: &[&str] = &["if", "unless"];
/// Whom a step spares.
pub const FILTER: &[&str] = &["only", "except", "min_level", "max_level", "unengaged"];
/// What a step does.
#[rustfmt::skip]
pub const RESULT: &[&str] = &[
    "damage", "healing", "kills", "cures", "condition", "bonus", "forbids", "until", "escape", "part", "set_hp", "ends",
    "lose", "push", "pull", "attack", "this_attack", "amount", "note", "intercept", "cancel", "do", "pass", "fail", "roll",
    "max_hp", "drain", "tally", "leaves", "approach", "flee", "summon", "restores", "grip",
];
/// How it does that.
#[rustfmt::skip]
pub const DETAIL: &[&str] = &[
    "on", "by", "else", "each", "within", "save", "check", "dc", "needs", "save_bonus", "halves", "kind", "rounds",
    "delayed", "focus", "break_free", "using", "spends", "nearest", "instead", "hindered", "blinks", "number", "most",
    "whole_routine",
];
/// All that a step can have.
pub const STEP: [&[&str]; 4] = [TEST, FILTER, RESULT, DETAIL];
/// What a rule set has.
#[rustfmt::skip]
pub const RULE_SET: &[&str] = &[
    "base", "round", "morale", "modifiers", "saves", "shield_bonus", "range_bonuses", "strength_to_damage",
    "strength_to_throws",    "critical_hits", "prone_advantage", "shots_in_melee", "dying", "casting_checks", "mastery", "options",
    "house_options", "maneuvers", "house_maneuvers", "with", "without", "traits",
];
