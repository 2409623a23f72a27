//! Draws readings over a study's axes, in the form that suits them.

use beleaguer_scenario::study::Axis as Varied;
use beleaguer_study::{Finding, Reading};
use plotters::style::RGBColor;

use super::words::{capitalised, difference, figure};
use crate::chart::{
    Axis, Canvas, Curve, Curves, Grid, Key, Label, MUTED, Marker, Point, Scale, Tile, Whisker, forest, heat_map,
};
use crate::wording::{percent, short};

/// The room for a heat map's tiles, and the most of its rows or columns that are named.
const HEAT_ROOM: f64 = 880.0;
const MOST_NAMED: usize = 44;

/// What the readings are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quantity {
    Level,
    Difference,
    /// From 0 to 1.
    Usage,
}

/// Readings along one axis.
pub(super) struct Series {
    pub(super) label: Label,
    pub(super) colour: RGBColor,
    pub(super) readings: Vec<Option<Reading>>,
}

/// A chart, with the keys to its marks.
pub(super) type Sheet = (Canvas, Vec<(Key, &'static str)>);

impl Quantity {
    fn marker(self, reading: Reading) -> Marker {
        if self == Self::Difference && reading.finding() == Finding::None { Marker::Hollow } else { Marker::Solid }
    }

    fn keys<'a>(self, readings: impl Iterator<Item = &'a Reading> + Clone, band: Key) -> Vec<(Key, &'static str)> {
        let mut keys = Vec::new();
        if readings.clone().any(|it| it.exact) {
            keys.push((Key::Marker(Marker::Solid, MUTED), "exact, where there is no interval"));
        }
        if readings.clone().any(|it| !it.exact) {
            keys.push((band, "95% interval"));
        }
        if readings.clone().any(|&it| matches!(self.marker(it), Marker::Hollow)) {
            keys.push((Key::Marker(Marker::Hollow, MUTED), "no finding: zero is inside the interval"));
        }
        keys
    }

    fn axis<'a>(self, title: &str, readings: impl Iterator<Item = &'a Reading>, rule: Option<f64>) -> Axis {
        match self {
            Self::Usage => Axis::with_ticks(title, [0.0, 1.0], [0.0, 0.5, 1.0], percent),
            _ => Axis::around(title, readings.flat_map(|reading| reading.interval).chain(rule), 7),
        }
    }

    /// One panel for each series, along a numeric axis.
    pub(super) fn curves(self, along: &Varied, title: &str, all: &[Series], rule: Option<f64>) -> Sheet {
        let curve = |series: &Series| {
            let point = |(setting, reading): (&beleaguer_scenario::study::Setting, &Option<Reading>)| {
                let (x, reading) = (setting.number?, (*reading)?);
                let (band, marker) = (Some(reading.interval), self.marker(reading));
                Some(Point { x, y: reading.value, band, marker, series: reading.exact.into() })
            };
            let points = along.values.iter().zip(&series.readings).filter_map(point).collect();
            Curve { title: series.label.text.clone(), colour: series.colour, points }
        };
        let curves: Vec<_> = all.iter().map(curve).collect();
        let (panel, in_a_row) = match all.len() {
            1 => ((600.0, 280.0), 1),
            2 | 4 => ((340.0, 190.0), 2),
            _ => ((230.0, 150.0), if all.len() > 9 { 4 } else { 3 }),
        };
        let mut places: Vec<_> = curves.iter().flat_map(|curve| &curve.points).map(|point| point.x).collect();
        places.sort_by(f64::total_cmp);
        places.dedup();
        let (range, most) = ([places[0], places[places.len() - 1].max(places[0] + 1e-9)], (panel.0 / 28.0) as usize);
        let is_spread = places.windows(2).all(|pair| (pair[1] - pair[0]) * most as f64 >= range[1] - range[0]);
        let x = match is_spread {
            true => Axis::with_ticks(&capitalised(&along.label), range, places, short),
            false => Axis::new(&capitalised(&along.label), range, most / 2, short),
        };
        let readings = all.iter().flat_map(|series| series.readings.iter().flatten());
        let y = self.axis(title, readings.clone(), rule);
        (Curves { x, y, panel, in_a_row, rule }.draw(&curves), self.keys(readings, Key::Band(MUTED)))
    }

    /// One row for each reading. The last part of a row is written after its figure.
    pub(super) fn rows(
        self,
        of: &str,
        title: &str,
        rows: &[(Label, RGBColor, Reading, String)],
        rule: Option<f64>,
    ) -> Sheet {
        let whisker = |(label, colour, reading, note): &(Label, RGBColor, Reading, String)| {
            let figure = if self == Self::Difference { difference(*reading) } else { figure(*reading) };
            let figure = if note.is_empty() { figure } else { format!("{figure}, {note}") };
            let (Reading { value, interval, .. }, marker) = (*reading, self.marker(*reading));
            Whisker { label: label.clone(), value, interval, marker, colour: *colour, figure }
        };
        let readings = rows.iter().map(|(_, _, reading, _)| reading);
        let axis = self.axis(title, readings.clone(), rule);
        let chart = forest(&capitalised(of), &rows.iter().map(whisker).collect::<Vec<_>>(), &axis, rule);
        (chart, self.keys(readings, Key::Bar(MUTED)))
    }

    /// One row of tiles for each series.
    pub(super) fn heat(self, along: &Varied, row_title: &str, all: &[Series]) -> Sheet {
        let readings = || all.iter().flat_map(|series| series.readings.iter().flatten().copied());
        let shown = || readings().filter(|&it| matches!(self.marker(it), Marker::Solid)).map(|it| it.value);
        let (low, high) = (shown().fold(f64::MAX, f64::min), shown().fold(f64::MIN, f64::max));
        let (scale, [low, high]) = match self {
            Self::Level => (Scale::Amount, [low, high.max(low + 1e-3)]),
            Self::Difference => (Scale::Balance, [-1.0, 1.0].map(|sign| sign * high.max(-low).max(1e-3))),
            Self::Usage => (Scale::Amount, [0.0, 1.0]),
        };
        let write = |value: f64| match self {
            Self::Level => format!("{value:.3}"),
            Self::Difference if value == 0.0 => "0".into(),
            Self::Difference => format!("{value:+.3}"),
            Self::Usage => percent(value),
        };
        let width = (HEAT_ROOM / along.values.len() as f64).clamp(1.0, 92.0).floor();
        let has_details = self != Self::Usage && width >= 76.0 && all.len() <= 20 && readings().any(|it| !it.exact);
        let height = if has_details { 40.0 } else { (HEAT_ROOM / all.len() as f64).clamp(1.0, 26.0).floor() };
        let columns = thinned(along.values.iter().map(|setting| Label::plain(&setting.text)).collect());
        let (rows, column_title) =
            (thinned(all.iter().map(|it| it.label.clone()).collect()), &capitalised(&along.label));
        let grid = Grid { row_title, rows, column_title, columns, cell: (width, height), aside: 0.0 };
        let chart = heat_map(&grid, scale, |row, column| match all[row].readings[column] {
            None => Tile::Blank,
            Some(reading) if matches!(self.marker(reading), Marker::Hollow) => Tile::NoFinding,
            Some(Reading { value, interval: [from, to], exact, .. }) => {
                let detail = if has_details && !exact { format!("± {:.3}", (to - from) / 2.0) } else { String::new() };
                Tile::Value { value: (value - low) / (high - low), figure: write(value), detail, stressed: false }
            }
        });
        let mut keys =
            vec![(Key::Scale(scale, [low, high].map(write)), if has_details { "± is a 95% interval" } else { "" })];
        if readings().count() > shown().count() {
            keys.push((Key::NoFinding, "no finding: zero is inside the interval"));
        }
        if all.iter().any(|series| series.readings.contains(&None)) {
            keys.push((Key::Blank, if self == Self::Usage { "never on offer" } else { "the side lacks it" }));
        }
        (chart, keys)
    }
}

fn thinned(mut labels: Vec<Label>) -> Vec<Label> {
    let stride = labels.len().div_ceil(MOST_NAMED);
    labels
        .iter_mut()
        .enumerate()
        .filter(|(at, _)| !at.is_multiple_of(stride))
        .for_each(|(_, label)| label.text.clear());
    labels
}
