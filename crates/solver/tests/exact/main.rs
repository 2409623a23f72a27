//! The solver against known scores, against played games, and at its limits.

mod agreement;
mod books;
mod cases;
mod fights;
mod limits;
mod perfect;
mod reference;
