//! Type styles, and the measuring that layout needs. The font is built in, so plots need none on the system.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, Glyph, PxScaleFont, ScaleFont, point};
use plotters::style::RGBColor;
use plotters::style::text_anchor::HPos;

use super::INK;

static FONTS: LazyLock<[FontRef<'static>; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::bold()].map(|font| FontRef::try_from_slice(font).expect("a valid font"))
});

/// How a text is set. Its position is at the middle of its height.
#[derive(Clone, Copy)]
pub(crate) struct Type {
    pub(super) size: f64,
    pub(super) colour: RGBColor,
    pub(super) bold: bool,
    pub(super) align: HPos,
    /// It reads from the bottom up.
    pub(super) upright: bool,
}

impl Type {
    pub(crate) const BODY: Self = Self::sized(12.0);
    pub(crate) const SMALL: Self = Self::sized(10.5);

    pub(crate) const fn sized(size: f64) -> Self {
        Self { size, colour: INK, bold: false, align: HPos::Left, upright: false }
    }

    pub(crate) const fn coloured(self, colour: RGBColor) -> Self {
        Self { colour, ..self }
    }

    pub(crate) const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub(crate) const fn centred(self) -> Self {
        Self { align: HPos::Center, ..self }
    }

    pub(crate) const fn flush_right(self) -> Self {
        Self { align: HPos::Right, ..self }
    }

    pub(crate) const fn upright(self) -> Self {
        Self { upright: true, ..self }
    }

    pub(super) fn font(self) -> PxScaleFont<&'static FontRef<'static>> {
        let font = &FONTS[usize::from(self.bold)];
        // ab_glyph scales by the height of a line, and SVG by the em.
        font.as_scaled(self.size as f32 * font.height_unscaled() / font.units_per_em().unwrap_or(2048.0))
    }

    /// The glyphs along a baseline from 0, and their whole width.
    pub(super) fn set(self, text: &str) -> (Vec<Glyph>, f64) {
        let (font, mut glyphs, mut x) = (self.font(), Vec::<Glyph>::new(), 0.0);
        for id in text.chars().map(|letter| font.glyph_id(letter)) {
            x += glyphs.last().map_or(0.0, |before| font.kern(before.id, id));
            glyphs.push(id.with_scale_and_position(font.scale, point(x, 0.0)));
            x += font.h_advance(id);
        }
        (glyphs, x.into())
    }

    pub(super) fn width(self, text: &str) -> f64 {
        self.set(text).1
    }

    /// The text, with its middle cut out if it is too wide. Long names often differ only at the end.
    pub(crate) fn shorten(self, text: &str, width: f64) -> String {
        let letters: Vec<char> = text.chars().collect();
        let cut = |kept: usize| letters[..kept].iter().chain(&['…']).chain(&letters[letters.len() - kept..]).collect();
        let shorter = (0..letters.len().min(200) / 2).rev().map(cut);
        std::iter::once(text.to_owned()).chain(shorter).find(|text| self.width(text) <= width).unwrap_or_default()
    }

    /// A name in lines that end at its hyphens, colons or spaces. They may still be too wide.
    pub(super) fn break_name(self, name: &str, width: f64) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for part in name.split_inclusive(['-', ':', ' ']) {
            match lines.last_mut() {
                Some(line) if self.width(&format!("{line}{part}")) <= width => line.push_str(part),
                _ => lines.push(part.into()),
            }
        }
        lines
    }

    pub(super) fn wrap(self, text: &str, width: f64) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(line) if self.width(&format!("{line} {word}")) <= width => line.extend([" ", word]),
                _ => lines.push(self.shorten(word, width)),
            }
        }
        lines
    }
}
