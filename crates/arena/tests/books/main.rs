//! The books' creatures and spells in whole fights. The solver's tests have the exact figures of each ability.

mod creatures;
mod settings;
mod tactics;
