/// A figure of one side's fights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Measure {
    /// 1 for a win and 0.5 for a draw.
    Score,
    /// The chance that it wins.
    Wins,
    /// The chance that any of its units dies.
    AnyDeath,
    /// The number of its units that die.
    Deaths,
    /// The fight's length.
    Rounds,
    /// The squares that its units go in a round, from squares in a foe's reach, by their own will or not.
    Mobility,
}

impl Measure {
    /// Every one, in a fixed order.
    pub const ALL: &[Self] = &[Self::Score, Self::Wins, Self::AnyDeath, Self::Deaths, Self::Rounds, Self::Mobility];

    /// Its name in files.
    pub const fn name(self) -> &'static str {
        ["score", "wins", "any_death", "deaths", "rounds", "mobility"][self as usize]
    }

    /// What it is, in a few words.
    pub const fn title(self) -> &'static str {
        match self {
            Self::Score => "score",
            Self::Wins => "chance of winning",
            Self::AnyDeath => "risk of death",
            Self::Deaths => "death toll",
            Self::Rounds => "number of rounds",
            Self::Mobility => "mobility",
        }
    }

    /// Whether it lies from 0 to 1.
    pub const fn is_share(self) -> bool {
        matches!(self, Self::Score | Self::Wins | Self::AnyDeath)
    }
}
