//! Spells, items and breath: choosing one, aiming it and getting it off. What it then does is an ability's steps.

mod areas;
mod effects;
mod powers;
