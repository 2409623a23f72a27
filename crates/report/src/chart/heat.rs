//! Heat maps. A tile that has room carries its figure, so that nothing rests on colour alone.

use plotters::style::colors::colormaps::{ColorMap, DerivedColorMap};
use plotters::style::{RGBColor, WHITE};

use super::{Canvas, FAINT, Grid, INK, MUTED, Span, Type};

/// The smallest tile that has room for a figure.
const ROOMY: (f64, f64) = (38.0, 16.0);

/// Colours for values from 0 to 1.
#[derive(Clone, Copy)]
pub(crate) enum Scale {
    /// From light to dark.
    Amount,
    /// Orange below a half and blue above, which colour-blind readers can tell apart.
    Balance,
}

impl Scale {
    pub(super) fn colour(self, value: f64) -> RGBColor {
        let stops: &[_] = match self {
            Self::Amount => &[RGBColor(0xe9, 0xee, 0xf7), RGBColor(0x93, 0xa5, 0xcf), RGBColor(0x22, 0x2c, 0x60)],
            Self::Balance => &[
                RGBColor(0xa8, 0x4a, 0x05),
                RGBColor(0xf4, 0xb4, 0x6a),
                RGBColor(0xf5, 0xf3, 0xef),
                RGBColor(0x8b, 0xbd, 0xde),
                RGBColor(0x15, 0x54, 0x96),
            ],
        };
        DerivedColorMap::new(stops).get_color(value.clamp(0.0, 1.0))
    }
}

pub(crate) enum Tile {
    /// There is nothing to measure.
    Blank,
    /// There is too little to go on.
    TooFew,
    /// A difference that may be chance.
    NoFinding,
    /// A value from 0 to 1, with its figure and perhaps a line below that.
    Value { value: f64, figure: String, detail: String, stressed: bool },
}

/// `tile` is given a row and a column.
pub(crate) fn heat_map(grid: &Grid<'_>, scale: Scale, tile: impl Fn(usize, usize) -> Tile) -> Canvas {
    grid.lay_out().fill(|canvas, (row, column), x, y| {
        let is_roomy = grid.cell.0 >= ROOMY.0 && grid.cell.1 >= ROOMY.1;
        let (x, y) = if is_roomy { (x.trim(1.0, 1.0), y.trim(1.0, 1.0)) } else { (x, y) };
        match tile(row, column) {
            Tile::Value { value, .. } if !is_roomy => canvas.fill(x, y, scale.colour(value)),
            _ if !is_roomy => {}
            Tile::NoFinding => faint(canvas, x, y, "?"),
            Tile::Blank => canvas.text((x.middle(), y.middle()), "·", Type::BODY.centred().coloured(MUTED)),
            Tile::TooFew => too_few(canvas, x, y),
            Tile::Value { value, figure, detail, stressed } => {
                let colour = scale.colour(value);
                let ink = if brightness(colour) < 142.0 { WHITE } else { INK };
                let (style, rise) = if detail.is_empty() { (Type::SMALL, 0.0) } else { (Type::sized(14.0), 8.0) };
                let style = if stressed { style.bold() } else { style };
                canvas.fill(x, y, colour);
                canvas.text((x.middle(), y.middle() - rise), &figure, style.centred().coloured(ink));
                canvas.text((x.middle(), y.middle() + 10.0), &detail, Type::SMALL.centred().coloured(ink));
            }
        }
    })
}

/// Marks a cell as having too little to go on.
pub(crate) fn too_few(canvas: &mut Canvas, x: Span, y: Span) {
    faint(canvas, x, y, "few");
}

pub(super) fn faint(canvas: &mut Canvas, x: Span, y: Span, mark: &str) {
    canvas.fill(x, y, FAINT);
    canvas.text((x.middle(), y.middle()), mark, Type::sized(9.5).centred().coloured(MUTED));
}

fn brightness(RGBColor(red, green, blue): RGBColor) -> f64 {
    0.299 * f64::from(red) + 0.587 * f64::from(green) + 0.114 * f64::from(blue)
}
