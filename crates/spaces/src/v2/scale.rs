//! Figures as bytes, in hundredths.

/// A flag that is set.
pub(super) const YES: i8 = 100;

#[inline(always)]
pub(super) fn flag(is_so: bool) -> i8 {
    YES * i8::from(is_so)
}

/// From -1.28 to 1.27.
#[inline(always)]
pub(super) fn share(value: f32) -> i8 {
    (100.0 * value + 0.5f32.copysign(value)) as i8
}

/// An amount with no bound: a half at `middling`, and never quite 1.
#[inline(always)]
pub(super) fn soft(value: f32, middling: f32) -> i8 {
    share(value / (value.abs() + middling))
}

/// A share of a unit's hit points, which is often small.
#[inline(always)]
pub(super) fn wounds(share: f32) -> i8 {
    soft(share, 0.25)
}

/// A length, where 25 squares are 1.
#[inline(always)]
pub(super) fn length(squares: impl Into<i32>) -> i8 {
    (4 * squares.into()).clamp(-127, 127) as i8
}

/// A number of units, where 5 are 1.
#[inline(always)]
pub(super) fn count(units: usize) -> i8 {
    (20 * units).min(127) as i8
}

/// A bonus to a d20, where 5 points are 1.
#[inline(always)]
pub(super) fn points(bonus: f32) -> i8 {
    share(0.2 * bonus)
}
