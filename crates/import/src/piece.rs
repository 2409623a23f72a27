//! What became of each part of a block.

/// A part of a block, beside what was read from it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// The block's own words.
    pub text: String,
    /// What they were taken for.
    pub kind: PieceKind,
    /// The figure or the ability that they became. It may be empty.
    pub reading: String,
}

/// What a part of a block was taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceKind {
    /// One of its figures.
    Figure,
    /// An ability that is played.
    Ability,
    /// Description, or the like, that has no bearing on a fight.
    Prose,
    /// It may bear on a fight, but is not played. The creature lists it under `ignored`, or, if it only limits an
    /// ability that is played, under `estimated`.
    NotUnderstood,
}

impl PieceKind {
    /// What outputs call it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Figure => "figure",
            Self::Ability => "ability",
            Self::Prose => "prose",
            Self::NotUnderstood => "not understood",
        }
    }
}
