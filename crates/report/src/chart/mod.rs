//! Charts that know nothing of what they show: tables of marks, heat maps, and curves with bands.
//!
//! A chart is laid out once on a [`Canvas`], which grows to fit its labels, and plotters then draws that as SVG and as PNG.

mod axis;
mod canvas;
mod curves;
mod figure;
mod forest;
mod grid;
mod heat;
mod legend;
mod render;
mod text;

pub(crate) use axis::Axis;
pub(crate) use canvas::{Canvas, FAINT, GRID, INK, MUTED, Marker, Span};
pub(crate) use curves::{Curve, Curves, Point};
pub(crate) use figure::{Caption, Figure};
pub(crate) use forest::{Whisker, forest};
pub(crate) use grid::{Grid, Label};
pub(crate) use heat::{Scale, Tile, heat_map, too_few};
pub(crate) use legend::Key;
pub(crate) use text::Type;
