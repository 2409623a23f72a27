//! Spells, items, breath and riders: all are effects, which are data.

mod areas;
mod charms;
mod effects;
mod powers;
