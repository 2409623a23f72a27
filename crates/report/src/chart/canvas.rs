//! Shapes at their places, in pixels from the top left.

use plotters::style::{Color, RGBAColor, RGBColor, WHITE};

use super::Type;

pub(crate) const INK: RGBColor = RGBColor(0x1f, 0x26, 0x30);
pub(crate) const MUTED: RGBColor = RGBColor(0x5f, 0x69, 0x75);
pub(crate) const GRID: RGBColor = RGBColor(0xdd, 0xe1, 0xe6);
pub(crate) const FAINT: RGBColor = RGBColor(0xf3, 0xf4, 0xf6);

pub(super) type Place = (f64, f64);

/// A stretch along one axis.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub(crate) start: f64,
    pub(crate) end: f64,
}

impl Span {
    pub(crate) fn new(start: f64, length: f64) -> Self {
        Self { start, end: start + length }
    }

    pub(crate) fn at(self, share: f64) -> f64 {
        self.start + share * (self.end - self.start)
    }

    pub(crate) fn middle(self) -> f64 {
        self.at(0.5)
    }

    /// From the bottom to the top, as values rise.
    pub(super) fn upward(self) -> Self {
        Self { start: self.end, end: self.start }
    }

    pub(crate) fn trim(self, before: f64, after: f64) -> Self {
        Self { start: self.start + before, end: self.end - after }
    }
}

/// Two kinds of point that can be told apart without colour.
#[derive(Clone, Copy)]
pub(crate) enum Marker {
    Solid,
    Hollow,
}

pub(super) enum Shape {
    Box(RGBColor),
    Area(RGBAColor),
    Line(RGBColor, f64),
    Disc(RGBColor, f64),
    Text(String, Type),
}

#[derive(Default)]
pub(crate) struct Canvas {
    pub(crate) width: f64,
    pub(crate) height: f64,
    pub(super) shapes: Vec<(Shape, Vec<Place>)>,
}

impl Canvas {
    pub(crate) fn sized(width: f64, height: f64) -> Self {
        Self { width, height, shapes: Vec::new() }
    }

    pub(crate) fn fill(&mut self, x: Span, y: Span, colour: RGBColor) {
        self.shapes.push((Shape::Box(colour), vec![(x.start, y.start), (x.end, y.end)]));
    }

    pub(crate) fn band(&mut self, outline: Vec<Place>, colour: RGBColor) {
        self.shapes.push((Shape::Area(colour.mix(0.22)), outline));
    }

    pub(crate) fn line(&mut self, through: impl Into<Vec<Place>>, colour: RGBColor, thickness: f64) {
        self.shapes.push((Shape::Line(colour, thickness), through.into()));
    }

    pub(crate) fn marker(&mut self, at: Place, marker: Marker, colour: RGBColor, radius: f64) {
        self.shapes.push((Shape::Disc(colour, radius), vec![at]));
        if let Marker::Hollow = marker {
            self.shapes.push((Shape::Disc(WHITE, radius - if radius > 3.0 { 1.5 } else { 1.0 }), vec![at]));
        }
    }

    pub(crate) fn text(&mut self, at: Place, text: &str, style: Type) {
        // Names come from users, and XML has no way to write these characters.
        let printable =
            text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ");
        self.shapes.push((Shape::Text(printable, style), vec![at]));
    }

    /// A label after a square of its colour.
    pub(super) fn chip(&mut self, (x, y): Place, colour: RGBColor, text: &str, style: Type) {
        self.fill(Span::new(x, 10.0), Span::new(y - 5.0, 10.0), colour);
        self.text((x + CHIP, y), text, style);
    }

    /// Adds a paragraph below all that is there.
    pub(super) fn paragraph(&mut self, text: &str, style: Type) {
        for line in style.wrap(text, self.width) {
            self.text((0.0, self.height + style.size * 0.75), &line, style);
            self.height += (style.size * 1.5).round();
        }
    }

    /// Lays another canvas on this one, which grows to hold it.
    pub(crate) fn place(&mut self, (left, top): Place, other: Self) {
        self.width = self.width.max(left + other.width);
        self.height = self.height.max(top + other.height);
        for (shape, places) in other.shapes {
            self.shapes.push((shape, places.into_iter().map(|(x, y)| (left + x, top + y)).collect()));
        }
    }
}

/// The room that a chip takes before its label.
pub(super) const CHIP: f64 = 16.0;
