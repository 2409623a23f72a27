//! Named values with their intervals, one above the other.

use plotters::style::RGBColor;

use super::{Axis, Canvas, Grid, Label, MUTED, Marker, Span, Type};

pub(crate) struct Whisker {
    pub(crate) label: Label,
    pub(crate) value: f64,
    pub(crate) interval: [f64; 2],
    pub(crate) marker: Marker,
    pub(crate) colour: RGBColor,
    /// What is written at its right.
    pub(crate) figure: String,
}

/// `rule` is a level that is marked down the chart.
pub(crate) fn forest(row_title: &str, whiskers: &[Whisker], axis: &Axis, rule: Option<f64>) -> Canvas {
    let aside = whiskers.iter().map(|it| Type::BODY.width(&it.figure)).fold(0.0, f64::max).round() + 20.0;
    let rows = whiskers.iter().map(|whisker| whisker.label.clone()).collect();
    let cell = (440.0 + aside, if whiskers.len() > 8 { 22.0 } else { 34.0 });
    let row_title = if Type::BODY.width(row_title) < cell.1 * whiskers.len() as f64 + 30.0 { row_title } else { "" };
    let mut layout = Grid { row_title, rows, column_title: "", columns: vec![Label::default()], cell, aside }.lay_out();
    let (track, all_rows) = (|cell: Span| cell.trim(10.0, aside), layout.all_rows());
    axis.draw_below(&mut layout.canvas, track(layout.columns[0]), all_rows);
    if let Some(at) = rule.map(|level| axis.place(level, track(layout.columns[0]))) {
        layout.canvas.line([(at, all_rows.start), (at, all_rows.end)], MUTED, 1.0);
    }
    layout.fill(|canvas, (row, _), x, y| {
        let (whisker, place) = (&whiskers[row], |value| (axis.place(value, track(x)), y.middle()));
        canvas.line(whisker.interval.map(place), whisker.colour, 1.5);
        canvas.marker(place(whisker.value), whisker.marker, whisker.colour, 4.0);
        canvas.text((x.end - aside + 16.0, y.middle()), &whisker.figure, Type::BODY);
    })
}
