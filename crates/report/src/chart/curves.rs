//! Curves with bands, as small multiples on common axes.

use plotters::style::RGBColor;

use super::canvas::CHIP;
use super::{Axis, Canvas, MUTED, Marker, Span, Type};

pub(crate) struct Point {
    pub(crate) x: f64,
    pub(crate) y: f64,
    /// The band's ends. A point without one has too little to go on, and is not joined to the others.
    pub(crate) band: Option<[f64; 2]>,
    pub(crate) marker: Marker,
    /// Only neighbours of one series are joined.
    pub(crate) series: usize,
}

/// One panel.
pub(crate) struct Curve {
    pub(crate) title: String,
    pub(crate) colour: RGBColor,
    pub(crate) points: Vec<Point>,
}

pub(crate) struct Curves {
    pub(crate) x: Axis,
    pub(crate) y: Axis,
    /// The width and height of a panel's plot.
    pub(crate) panel: (f64, f64),
    pub(crate) in_a_row: usize,
    /// A level that is marked across every panel.
    pub(crate) rule: Option<f64>,
}

impl Curves {
    pub(crate) fn draw(&self, curves: &[Curve]) -> Canvas {
        let (left, (width, height)) = (62.0, self.panel);
        // Tall enough for the title of the axis, even with one row of panels.
        let top = ((Type::BODY.width(&self.y.title) - height) / 2.0 - 24.0).max(0.0);
        let top = if curves.len() <= self.in_a_row { top.round() } else { 0.0 };
        let mut canvas = Canvas { width: left, height: top, ..Canvas::default() };
        for (index, curve) in curves.iter().enumerate() {
            let (row, column) = (index / self.in_a_row, index % self.in_a_row);
            let x = Span::new(left + column as f64 * (width + 30.0), width);
            let y = Span::new(top + 24.0 + row as f64 * (height + 58.0), height);
            let style = Type::BODY.bold();
            canvas.chip(
                (x.start, y.start - 16.0),
                curve.colour,
                &style.shorten(&curve.title, width + 8.0 - CHIP),
                style,
            );
            self.x.draw_across(&mut canvas, x, y);
            self.y.draw_up(&mut canvas, x, y, column == 0);
            if let Some(at) = self.rule.map(|level| self.y.place(level, y.upward())) {
                canvas.line([(x.start, at), (x.end, at)], MUTED, 1.0);
            }
            self.trace(&mut canvas, curve, x, y.upward());
            canvas.width = canvas.width.max(x.end + 12.0);
            canvas.height = y.end + 24.0;
        }
        let title = Type::BODY.coloured(MUTED).centred();
        canvas.text((6.0, (top + canvas.height) / 2.0), &self.y.title, title.upright());
        canvas.text(((left + canvas.width) / 2.0, canvas.height + 10.0), &self.x.title, title);
        canvas.height += top.max(20.0);
        canvas
    }

    fn trace(&self, canvas: &mut Canvas, curve: &Curve, x: Span, y: Span) {
        let place = |point: &Point, value| (self.x.place(point.x, x), self.y.place(value, y));
        let are_joined = |one: &Point, next: &Point| one.band.and(next.band).is_some() && one.series == next.series;
        for run in curve.points.chunk_by(are_joined) {
            let edge = |end: usize| run.iter().filter_map(move |point| Some(place(point, point.band?[end])));
            let mut outline: Vec<_> = edge(0).chain(edge(1).rev()).collect();
            if let [(x, low), (_, high)] = outline[..] {
                outline = vec![(x - 3.0, low), (x + 3.0, low), (x + 3.0, high), (x - 3.0, high)];
            }
            canvas.band(outline, curve.colour);
            canvas.line(run.iter().map(|point| place(point, point.y)).collect::<Vec<_>>(), curve.colour, 1.5);
        }
        // Crowded markers would hide the curve.
        let radius = ((x.end - x.start) / curve.points.len() as f64 / 2.0).clamp(1.5, 3.0);
        for point in &curve.points {
            canvas.marker(place(point, point.y), point.marker, curve.colour, radius);
        }
    }
}
