//! The plot of a training's learning curve.

use std::path::{Path, PathBuf};

use beleaguer_learn::Curve as Learning;

use crate::chart::{Axis, Caption, Curve, Curves, Figure, INK, Marker, Point};
use crate::gallery::{Plot, save_plots};
use crate::{Error, wording};

/// Writes `learning-curve` into a folder as SVG and as PNG, and gives the path of the first.
pub fn write(learning: &Learning, folder: &Path) -> Result<PathBuf, Error> {
    let point = |it: &beleaguer_learn::CurvePoint| Point {
        x: it.fights as f64 / 1000.0,
        y: it.score,
        band: Some(it.interval),
        marker: Marker::Solid,
        series: 0,
    };
    let points: Vec<_> = learning.points.iter().map(point).collect();
    let chart = Curves {
        x: Axis::around("Thousands of games learned from", points.iter().map(|it| it.x), 8),
        y: Axis::around("Score against greedy", learning.points.iter().flat_map(|it| it.interval).chain([0.5]), 6),
        panel: (560.0, 260.0),
        in_a_row: 1,
        rule: Some(0.5),
    };
    let scenarios =
        if learning.scenarios.is_empty() { "generated scenarios".into() } else { learning.scenarios.join(", ") };
    let caption = Caption {
        title: "Learning curve",
        subtitle: "The luck-adjusted score of learned, playing each side in turn, with its 95% interval.",
        keys: &[],
        source: &format!(
            "Tested on {} that it did not learn from, in {scenarios}. Seed {}.",
            wording::several(learning.test_fights, "game"),
            learning.seed
        ),
    };
    let curve = Curve { title: "learned".into(), colour: INK, points };
    save_plots([&Plot::new("learning-curve".into(), "", Figure::new(&caption, chart.draw(&[curve])))?], folder)?;
    Ok(folder.join("learning-curve.svg"))
}
