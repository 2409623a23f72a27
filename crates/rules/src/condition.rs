use beleaguer_input::{named, named_enum};

named_enum! {
    /// A state that a unit can be in.
    Condition {
        Prone = "prone",
        Paralysed = "paralysed",
        Asleep = "asleep",
        Restrained = "restrained",
        Blinded = "blinded",
        Fleeing = "fleeing",
        Hasted = "hasted",
        Disarmed = "disarmed",
        Dangling = "dangling",
        Dying = "dying",
        Stable = "stable",
        Unconscious = "unconscious",
        Charmed = "charmed",
    }
}

impl Condition {
    /// What it means, in one line.
    #[inline]
    pub const fn summary(self) -> &'static str {
        match self {
            Self::Prone => "Easier to hit in melee, and strikes worse; must stand before it steps",
            Self::Paralysed => "Helpless: melee attacks hit it without a roll, and it no longer keeps its side in",
            Self::Asleep => "Helpless, until it takes damage",
            Self::Restrained => "Cannot move, act or react, but still keeps its side in",
            Self::Blinded => "Its attacks have disadvantage",
            Self::Fleeing => "Moves away from its foes, and does nothing else",
            Self::Hasted => "Twice the speed, and twice the attacks",
            Self::Disarmed => "A fist in place of its weapon, until it recovers one",
            Self::Dangling => "Hangs over a drop: it can only climb, and attacks on it have advantage",
            Self::Dying => "Helpless at 0 hit points, and dies within rounds",
            Self::Stable => "Helpless at 0 hit points, but no longer dying",
            Self::Unconscious => "Helpless, and damage does not wake it",
            Self::Charmed => "Chooses nothing, engages nobody, and no longer keeps its side in",
        }
    }

    /// Whether an effect can give it. The others come only from play.
    pub(crate) const fn can_be_given(self) -> bool {
        !matches!(self, Self::Disarmed | Self::Dangling | Self::Dying | Self::Stable)
    }

    /// Whether a unit can start a fight in it.
    #[inline]
    pub const fn can_start(self) -> bool {
        self.can_be_given() || matches!(self, Self::Disarmed)
    }
}

named! {
    Condition: "condition", "paralyzed" = "paralysed", "sleeping" = "asleep";
}
