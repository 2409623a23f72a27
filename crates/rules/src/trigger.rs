use beleaguer_input::{named, named_enum};

named_enum! {
    /// A moment at which a part of an ability is set off.
    Trigger {
        RoundStarts = "round starts" => "when a round starts",
        TurnStarts = "turn starts" => "when its side's turn starts",
        TurnEnds = "turn ends" => "when its turn ends",
        RoundEnds = "round ends" => "when a round ends",
        Attacks = "attacks" => "before it rolls an attack",
        Hits = "hits" => "when it hits",
        Misses = "misses" => "when it misses",
        DealsDamage = "deals damage" => "when it has rolled a hit's damage",
        Wounds = "wounds" => "after its hit has done its damage",
        Fells = "fells" => "when it fells another",
        IsAttacked = "is attacked" => "before an attack on it is rolled",
        IsHit = "is hit" => "when it is hit",
        IsMissed = "is missed" => "when it is missed",
        WouldBeHurt = "would be hurt" => "when it is about to take damage",
        WouldFall = "would fall" => "when damage would fell it",
        Falls = "falls" => "as it falls",
        IsHurt = "is hurt" => "after it has taken damage",
        AllyIsAttacked = "ally is attacked" => "when an ally is attacked",
        AllyFalls = "ally falls" => "when an ally has fallen",
        FoeStepsIn = "foe steps in" => "when a foe steps into its reach",
        FoeStepsOut = "foe steps out" => "when a foe is about to step out of its reach",
        Fails = "fails a roll" => "when it has failed a save or a check",
        RunsOut = "runs out" => "when its rounds run out",
    }
}

named! {
    Trigger: "moment", "hit" = "hits", "on hit" = "hits", "on miss" = "misses", "miss" = "misses", "attack" = "attacks", "kills" = "fells", "dies" = "falls";
}

impl Trigger {
    /// Whether the clock alone sets it off.
    #[inline]
    pub const fn is_timed(self) -> bool {
        matches!(self, Self::RoundStarts | Self::TurnStarts | Self::TurnEnds | Self::RoundEnds | Self::RunsOut)
    }

    /// Whether a foe's move sets it off.
    #[inline]
    pub const fn is_step(self) -> bool {
        matches!(self, Self::FoeStepsIn | Self::FoeStepsOut)
    }

    /// Whether it comes in an attack that the unit makes.
    #[inline]
    pub const fn is_own_attack(self) -> bool {
        matches!(self, Self::Attacks | Self::Hits | Self::Misses | Self::DealsDamage | Self::Wounds | Self::Fells)
    }

    /// Whether any damage can set it off, be it from an attack or not.
    #[inline]
    pub const fn is_harm(self) -> bool {
        matches!(self, Self::WouldBeHurt | Self::WouldFall | Self::Falls | Self::IsHurt | Self::Fells | Self::AllyFalls)
    }

    /// Whether the amount of the damage can still be changed.
    pub(crate) const fn precedes_damage(self) -> bool {
        matches!(self, Self::DealsDamage | Self::WouldBeHurt | Self::WouldFall)
    }

    /// Whether the attack has yet to be rolled.
    #[inline]
    pub const fn precedes_roll(self) -> bool {
        matches!(self, Self::Attacks | Self::IsAttacked)
    }

    /// Whether steps happen to the other unit unless they say so.
    pub(crate) const fn aims_at_other(self) -> bool {
        self.is_step() || self.is_own_attack() && !matches!(self, Self::Fells)
    }
}
