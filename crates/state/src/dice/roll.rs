use std::fmt;

use super::roller::mix;
use crate::numbering::stream;
use crate::{Dice, Label, UnitId};
use beleaguer_input::named_enum;

named_enum! {
    /// What a roll decides.
    #[non_exhaustive]
    Purpose {
        HitPoints = "hit points",
        Surprise = "surprise",
        Initiative = "initiative",
        Morale = "morale",
        Attack = "attack",
        Damage = "damage",

        Parry = "parry",
        Dodge = "dodge",
        Leap = "leap",
        Fumble = "fumble",


        Interrupt = "interrupt",
        Halt = "halt",
        Resist = "resisting",
        Fall = "fall",
        Climb = "climb",

        Casting = "casting",
        Focus = "focus",
        Limit = "creatures affected",
        Amount = "effect",
        Save = "save",
        BreakFree = "breaking free",
        Turning = "turning",
        DyingRounds = "rounds to live",
        Dying = "dying",
        Stabilize = "stabilize",
/// A step of an ability, which the roll's [label](Roll::label) names.
Ability = "ability",
    }
}

/// Advantage or disadvantage on a d20.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Edge {
    Even,
    Advantage,
    Disadvantage,
}

impl Edge {
    #[inline]
    pub const fn of(advantage: bool, disadvantage: bool) -> Self {
        match (advantage, disadvantage) {
            (true, false) => Self::Advantage,
            (false, true) => Self::Disadvantage,
            _ => Self::Even,
        }
    }

    /// The chance that the kept d20 shows `face` or more.
    #[inline]
    pub fn at_least(self, face: i16) -> f64 {
        let once = f64::from((21 - face).clamp(0, 20)) * 0.05;
        match self {
            Self::Even => once,
            Self::Advantage => once * (2.0 - once),
            Self::Disadvantage => once * once,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Odds {
    /// A total of dice. Bit `n` of `cuts` says that a total of `n` means something other than `n - 1` does.
    Total { count: u8, sides: u8, edge: Edge, cuts: u32 },
    /// One of up to four lots; each bound is where the next lot starts, out of [`Odds::WHOLE`].
    Lots([u32; 3]),
}

impl Odds {
    const EVERY_TOTAL: u32 = u32::MAX;
    const WHOLE: u32 = 1 << 31;
}

/// A roll that the rules ask for: who rolls what and why, with its exact odds.
///
/// Its value is the total of the dice, before any modifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Roll {
    time: u16,
    unit: UnitId,
    purpose: Purpose,
    stream: u8,
    label: Label,
    needs: i16,
    index: u32,
    odds: Odds,
}

impl Roll {
    const NEEDS_NOTHING: i16 = i16::MIN;

    /// A roll of which every total is its own outcome. `time`, `unit`, `purpose` and `index` together
    /// must not come twice in a fight, or the two rolls would not be independent.
    #[inline]
    pub(crate) fn new(time: u16, unit: UnitId, purpose: Purpose, index: u32, dice: Dice) -> Self {
        let (count, sides) = (dice.count() as u8, dice.sides() as u8);
        let odds = Odds::Total { count, sides, edge: Edge::Even, cuts: Odds::EVERY_TOTAL };
        Self {
            time,
            unit,
            purpose,
            stream: stream(purpose),
            label: Label::NONE,
            needs: Self::NEEDS_NOTHING,
            index,
            odds,
        }
    }

    /// The same, as the roll of an ability's step.
    pub(crate) fn labelled(self, label: Label, stream: u8) -> Self {
        Self { label, stream, ..self }
    }

    #[inline]
    pub(crate) fn at_time(self, time: u16) -> Self {
        Self { time, ..self }
    }

    /// Leaves two outcomes: below `needs`, and the rest.
    #[inline]
    pub(crate) fn needing(mut self, needs: i16) -> Self {
        self.needs = needs.max(-99);
        match self.odds {
            // The cuts have no bit for so high a total.
            Odds::Total { count, sides, .. } if (32..=i16::from(count) * i16::from(sides)).contains(&needs) => self,
            _ => self.merged().cut_at(needs),
        }
    }

    /// Leaves one outcome, to be cut up.
    #[inline]
    pub(crate) fn merged(mut self) -> Self {
        if let Odds::Total { cuts, .. } = &mut self.odds {
            *cuts = 0;
        }
        self
    }

    /// Tells totals from `total` up from those below it.
    #[inline]
    pub(crate) fn cut_at(mut self, total: i16) -> Self {
        if let Odds::Total { count, sides, cuts, .. } = &mut self.odds
            && total > i16::from(*count)
            && total <= i16::from(*count) * i16::from(*sides)
        {
            *cuts |= 1 << total;
        }
        self
    }

    #[inline]
    pub(crate) fn with_edge(mut self, new: Edge) -> Self {
        if let Odds::Total { edge, .. } = &mut self.odds {
            *edge = new;
        }
        self
    }

    /// Draws lot 1, 2, 3 or 4 with these chances instead.
    pub(crate) fn weighted(mut self, chances: &[f64]) -> Self {
        let mut bounds = [Odds::WHOLE; 3];
        let mut sum = 0.0;
        for (bound, chance) in bounds.iter_mut().zip(&chances[..chances.len() - 1]) {
            sum += chance;
            *bound = ((sum * f64::from(Odds::WHOLE)).round() as u32).min(Odds::WHOLE);
        }
        self.odds = Odds::Lots(bounds);
        self
    }

    /// The unit that rolls. For a side's roll, its first unit.
    #[inline]
    pub const fn unit(&self) -> UnitId {
        self.unit
    }

    /// What the roll decides.
    #[inline]
    pub const fn purpose(&self) -> Purpose {
        self.purpose
    }

    /// The lowest value that hits, saves or otherwise comes off, where there is one.
    #[inline]
    pub fn needs(&self) -> Option<i16> {
        Some(self.needs).filter(|&needs| needs != Self::NEEDS_NOTHING)
    }

    #[inline]
    pub(crate) fn is_passed_by(&self, value: i16) -> bool {
        self.needs().is_some_and(|needs| value >= needs)
    }

    /// For a step of an ability, what the [encounter](crate::Encounter::text) calls the roll.
    #[inline]
    pub const fn label(&self) -> Label {
        self.label
    }

    /// Tells this roll from every other in its fight. The like roll in another line of play has the same key.
    #[inline]
    pub const fn key(&self) -> u64 {
        let high = (self.index as u64 >> 16) << 48 | (self.time as u64) << 32;
        high | (self.index as u16 as u64) << 16 | (self.unit.0 as u64) << 8 | self.stream as u64
    }

    /// Whether the dice can show this value.
    pub fn allows(&self, value: i16) -> bool {
        match self.odds {
            Odds::Total { count, sides, .. } => (count.into()..=i16::from(count) * i16::from(sides)).contains(&value),
            Odds::Lots(bounds) => lots(bounds).any(|(lot, _)| lot == value),
        }
    }

    /// Replaces `out` with the outcomes that the rules tell apart: the lowest value of each, and its chance.
    pub fn outcomes(&self, out: &mut Vec<(i16, f64)>) {
        out.clear();
        let (count, sides, edge, cuts) = match self.odds {
            Odds::Total { count, sides, edge, cuts } => (count, sides, edge, cuts),
            Odds::Lots(bounds) => return out.extend(lots(bounds)),
        };
        if edge == Edge::Even {
            sum_odds(count, sides, out);
        } else {
            out.extend((1..=20).map(|face| (face, edge.at_least(face) - edge.at_least(face + 1))));
        }
        if cuts != Odds::EVERY_TOTAL {
            out.dedup_by(|(total, chance), (_, band)| {
                let same = cuts.unbounded_shr(*total as u32) & 1 == 0;
                *band += if same { *chance } else { 0.0 };
                same
            });
        }
    }

    /// The value, if there is only one outcome.
    #[inline]
    pub(crate) fn certain(&self) -> Option<i16> {
        match self.odds {
            Odds::Total { count, sides, cuts, .. } => (cuts == 0 || sides <= 1).then_some(count.into()),
            Odds::Lots(bounds) => lots(bounds).next().filter(|&(_, chance)| chance == 1.0).map(|(lot, _)| lot),
        }
    }

    /// The value that these random bits give. Stored results depend on this mapping, and a test pins it.
    #[inline]
    pub(crate) fn sample(&self, bits: u64) -> i16 {
        let face = |bits: u32, sides: u8| ((u64::from(bits) * u64::from(sides)) >> 32) as i16 + 1;
        let (high, low) = ((bits >> 32) as u32, bits as u32);
        match self.odds {
            Odds::Total { sides, edge: Edge::Advantage, .. } => face(high.max(low), sides),
            Odds::Total { sides, edge: Edge::Disadvantage, .. } => face(high.min(low), sides),
            Odds::Total { count, sides, .. } => {
                face(high, sides) + (1..count).map(|die| face(mix(bits, die.into()) as u32, sides)).sum::<i16>()
            }
            Odds::Lots(bounds) => 1 + bounds.iter().filter(|&&bound| high >> 1 >= bound).count() as i16,
        }
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.odds {
            Odds::Total { edge: Edge::Advantage, .. } => f.write_str("1d20 with advantage")?,
            Odds::Total { edge: Edge::Disadvantage, .. } => f.write_str("1d20 with disadvantage")?,
            Odds::Total { count, sides, .. } => write!(f, "{count}d{sides}")?,
            Odds::Lots(_) => f.write_str("by lot")?,
        }
        self.needs().map_or(Ok(()), |needs| write!(f, ", needs {needs}"))
    }
}

fn lots(bounds: [u32; 3]) -> impl Iterator<Item = (i16, f64)> {
    let edges = [0, bounds[0], bounds[1], bounds[2], Odds::WHOLE];
    let chance = move |lot: usize| f64::from(edges[lot] - edges[lot - 1]) / f64::from(Odds::WHOLE);
    (1..=4).map(move |lot| (lot as i16, chance(lot))).filter(|&(_, chance)| chance > 0.0)
}

/// Replaces `out` with every total of the dice, and its chance.
pub(crate) fn sum_odds(count: u8, sides: u8, out: &mut Vec<(i16, f64)>) {
    let (lowest, sides) = (i16::from(count), usize::from(sides.max(1)));
    out.clear();
    out.extend((0..=usize::from(count) * (sides - 1)).map(|above| (lowest + above as i16, 0.0)));
    let faces = if count == 0 { 1 } else { sides };
    out[..faces].iter_mut().for_each(|(_, chance)| *chance = 1.0 / faces as f64);
    for die in 2..=usize::from(count) {
        // From the top down, so that each total still reads the odds before this die.
        for above in (0..=die * (sides - 1)).rev() {
            let sum: f64 = out[above.saturating_sub(sides - 1)..=above].iter().map(|&(_, chance)| chance).sum();
            out[above].1 = sum / sides as f64;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{KeyedDice, Roller};

    fn roll(index: u16, count: u16, sides: u16) -> Roll {
        Roll::new(1, UnitId(0), Purpose::Attack, index.into(), Dice::new(count, sides, 0))
    }

    fn outcomes(roll: Roll) -> Vec<(i16, f64)> {
        let mut out = Vec::new();
        roll.outcomes(&mut out);
        out.into_iter().map(|(value, chance)| (value, (chance * 1e6).round() / 1e6)).collect()
    }

    #[test]
    fn outcomes_are_the_bands_that_the_rules_tell_apart() {
        assert_eq!(outcomes(roll(0, 1, 20).needing(14).cut_at(20)), [(1, 0.65), (14, 0.3), (20, 0.05)]);
        assert_eq!(outcomes(roll(0, 1, 20).needing(14).with_edge(Edge::Advantage)), [(1, 0.4225), (14, 0.5775)]);
        assert_eq!(outcomes(roll(0, 2, 6).needing(10)), [(2, 0.833333), (10, 0.166667)]);
        assert_eq!(outcomes(roll(0, 2, 2)), [(2, 0.25), (3, 0.5), (4, 0.25)]);
        assert_eq!(outcomes(roll(0, 1, 3).weighted(&[0.75, 0.0, 0.25])), [(1, 0.75), (3, 0.25)]);
    }

    #[test]
    fn samples_follow_the_exact_odds() {
        let d20 = roll(0, 1, 20);
        let edged = [Edge::Advantage, Edge::Disadvantage].map(|edge| d20.with_edge(edge));
        for roll in [d20, edged[0], edged[1], roll(0, 3, 6), d20.weighted(&[0.2, 0.5, 0.3])] {
            let values: Vec<_> = (0..40_000).map(|seed| KeyedDice::new(seed).roll(&roll).unwrap()).collect();
            for (value, chance) in outcomes(roll) {
                let share = values.iter().filter(|&&drawn| drawn == value).count() as f64 / 40_000.0;
                assert!((share - chance).abs() < 4.5 * (chance / 40_000.0).sqrt(), "{roll}: {value}");
            }
        }
    }

    #[test]
    fn a_seed_gives_the_same_dice_in_every_version() {
        let values: Vec<_> = (0..6).map(|index| KeyedDice::new(7).roll(&roll(index, 1 + index / 3, 20))).collect();
        assert_eq!(values, [8, 15, 12, 30, 38, 6].map(Some));
    }
}
