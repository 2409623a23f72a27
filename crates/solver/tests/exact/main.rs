//! The solver against known scores, against played games, and at its limits.

mod agreement;
mod cases;
mod fights;
mod limits;
mod perfect;
mod reference;
