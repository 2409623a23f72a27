//! The keys to a figure's marks.

use plotters::style::RGBColor;

use super::{Canvas, MUTED, Marker, Scale, Span, Type, too_few};

/// A kind of mark, which the legend shows before its meaning.
pub(crate) enum Key {
    Marker(Marker, RGBColor),
    Bar(RGBColor),
    Band(RGBColor),
    /// With the labels of its two ends.
    Scale(Scale, [String; 2]),
    TooFew,
    NoFinding,
    Blank,
}

impl Key {
    fn draw(&self, meaning: &str) -> Canvas {
        let (mut canvas, mut x, y) = (Canvas::default(), Span::new(0.0, 26.0), Span::new(3.0, 14.0));
        match *self {
            Self::Marker(marker, colour) => {
                x.end = 10.0;
                canvas.marker((x.middle(), y.middle()), marker, colour, 4.5);
            }
            Self::Bar(colour) => canvas.fill(x, y.trim(2.0, 2.0), colour),
            Self::Band(colour) => {
                canvas.band(vec![(0.0, y.start), (x.end, y.start), (x.end, y.end), (0.0, y.end)], colour)
            }
            Self::TooFew => too_few(&mut canvas, x, y),
            Self::NoFinding => super::heat::faint(&mut canvas, x, y, "?"),
            Self::Blank => {
                x.end = 6.0;
                canvas.text((x.middle(), y.middle()), "·", Type::BODY.centred().coloured(MUTED));
            }
            Self::Scale(scale, [ref low, ref high]) => {
                let (style, steps) = (Type::SMALL.coloured(MUTED), 11);
                canvas.text((0.0, y.middle()), low, style);
                x.end = style.width(low).round() + 5.0;
                for step in 0..steps {
                    x = Span::new(x.end, 12.0);
                    canvas.fill(x, y, scale.colour(f64::from(step) / f64::from(steps - 1)));
                }
                canvas.text((x.end + 5.0, y.middle()), high, style);
                x.end += style.width(high) + 9.0;
            }
        }
        canvas.text((x.end + 6.0, y.middle()), meaning, Type::sized(11.0));
        Canvas { width: x.end + 6.0 + Type::sized(11.0).width(meaning), height: 20.0, ..canvas }
    }
}

/// The keys in a row, or in as many rows as they need.
pub(super) fn legend(keys: &[(Key, &str)], width: f64) -> Canvas {
    let (mut canvas, mut at) = (Canvas::default(), (0.0, 0.0));
    for entry in keys.iter().map(|(key, meaning)| key.draw(meaning)) {
        if at.0 > 0.0 && at.0 + entry.width > width {
            at = (0.0, canvas.height + 2.0);
        }
        let next = (at.0 + entry.width + 22.0).round();
        canvas.place(at, entry);
        at.0 = next;
    }
    canvas
}
