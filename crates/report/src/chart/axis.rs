//! A scale of values, with its ticks and title.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use super::{Canvas, GRID, MUTED, Span, Type};

const TICK: Type = Type::SMALL.coloured(MUTED);

pub(crate) struct Axis {
    pub(super) title: String,
    range: [f64; 2],
    ticks: Vec<(f64, String)>,
}

impl Axis {
    /// With at most `most` ticks, at round values.
    pub(crate) fn new(title: &str, range: [f64; 2], most: usize, label: impl Fn(f64) -> String) -> Self {
        Self::with_ticks(title, range, RangedCoordf64::from(range[0]..range[1]).key_points(most), label)
    }

    /// One that takes in all these values, and a little more.
    pub(crate) fn around(title: &str, values: impl Iterator<Item = f64>, most: usize) -> Self {
        let [low, high] = values.fold([f64::MAX, f64::MIN], |[low, high], value| [low.min(value), high.max(value)]);
        let [low, high] = if low > high { [0.0, 1.0] } else { [low, high] };
        let margin = if high - low < 1e-6 { 0.01 } else { 0.06 * (high - low) };
        Self::new(title, [low - margin, high + margin], most, crate::wording::short)
    }

    pub(crate) fn with_ticks(
        title: &str,
        range: [f64; 2],
        ticks: impl IntoIterator<Item = f64>,
        label: impl Fn(f64) -> String,
    ) -> Self {
        Self { title: title.into(), range, ticks: ticks.into_iter().map(|tick| (tick, label(tick))).collect() }
    }

    /// Where a value falls when the axis lies along `span`.
    pub(crate) fn place(&self, value: f64, span: Span) -> f64 {
        let [low, high] = self.range;
        span.at(((value - low) / (high - low)).clamp(0.0, 1.0))
    }

    /// Grid lines across an area, and labels below it.
    pub(super) fn draw_across(&self, canvas: &mut Canvas, x: Span, y: Span) {
        for (value, label) in &self.ticks {
            let at = self.place(*value, x);
            canvas.line([(at, y.start), (at, y.end)], GRID, 0.5);
            canvas.text((at, y.end + 12.0), label, TICK.centred());
        }
    }

    /// The same with the title, at the foot of a canvas.
    pub(crate) fn draw_below(&self, canvas: &mut Canvas, x: Span, y: Span) {
        self.draw_across(canvas, x, y);
        canvas.text((x.middle(), y.end + 32.0), &self.title, Type::BODY.coloured(MUTED).centred());
        canvas.height = canvas.height.max(y.end + 42.0);
    }

    /// Grid lines up an area, and labels on its left if wanted.
    pub(super) fn draw_up(&self, canvas: &mut Canvas, x: Span, y: Span, labelled: bool) {
        for (value, label) in &self.ticks {
            let at = self.place(*value, y.upward());
            canvas.line([(x.start, at), (x.end, at)], GRID, 0.5);
            if labelled {
                canvas.text((x.start - 7.0, at), label, TICK.flush_right());
            }
        }
    }
}
