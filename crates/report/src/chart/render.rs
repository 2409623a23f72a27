//! Draws a figure with plotters, as SVG and as PNG.

use std::error::Error;

use ab_glyph::ScaleFont;
use beleaguer_runs::FORMAT;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::canvas::{Place, Shape};
use super::{Figure, Type};

/// Device pixels to one of the canvas. Plotters has only whole coordinates, and screens are fine-grained.
const ZOOM: f64 = 2.0;
/// The fallbacks are no wider than the font that the layout was measured with.
const SVG_FONTS: &str = "DejaVu Sans, Verdana, sans-serif";
/// Plotters divides a font's size by this when it writes SVG.
const SVG_FONT_FACTOR: f64 = 1.24;
/// The distance from the middle of a line of text down to its baseline, in ems.
const BASELINE: f64 = 0.35;

pub(crate) type Drawn<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

impl Figure {
    pub(crate) fn svg(&self) -> Drawn<String> {
        let mut svg = String::new();
        self.draw(SVGBackend::with_string(&mut svg, self.pixels()).into_drawing_area(), write_text)?;
        // Plotters' own opening tag would show the figure at twice its size.
        let (_, shapes) = svg.split_once('>').ok_or("plotters wrote no SVG")?;
        let (width, height) = self.pixels();
        let opening = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="0 0 {width} {height}" data-format="{FORMAT}">"#,
            self.canvas.width, self.canvas.height
        );
        Ok(opening + shapes)
    }

    pub(crate) fn png(&self) -> Drawn<Vec<u8>> {
        let (width, height) = self.pixels();
        let mut pixels = vec![0; 3 * width as usize * height as usize];
        self.draw(BitMapBackend::with_buffer(&mut pixels, (width, height)).into_drawing_area(), paint_text)?;
        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        encoder.set_filter(png::Filter::Up);
        encoder.add_text_chunk("format".into(), FORMAT.to_string())?;
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&pixels)?;
        writer.finish()?;
        Ok(png)
    }

    fn pixels(&self) -> (u32, u32) {
        ((self.canvas.width * ZOOM) as u32, (self.canvas.height * ZOOM) as u32)
    }

    fn draw<B: DrawingBackend<ErrorType: 'static>>(
        &self,
        area: DrawingArea<B, Shift>,
        text: impl Fn(&DrawingArea<B, Shift>, Place, &str, Type) -> Drawn,
    ) -> Drawn {
        area.fill(&WHITE)?;
        for (shape, places) in &self.canvas.shapes {
            let points: Vec<_> = places.iter().map(|&(x, y)| whole((x * ZOOM, y * ZOOM))).collect();
            match (shape, &points[..]) {
                (Shape::Box(colour), &[from, to]) => area.draw(&Rectangle::new([from, to], colour.filled()))?,
                (Shape::Area(colour), [_, _, _, ..]) => area.draw(&Polygon::new(points, colour))?,
                (Shape::Line(colour, thickness), _) => {
                    // One stroke at a time, since plotters draws spikes at the sharp corners of a thick path.
                    for stroke in points.windows(2) {
                        area.draw(&PathElement::new(stroke, colour.stroke_width((thickness * ZOOM) as u32)))?;
                    }
                }
                (Shape::Disc(colour, radius), &[at]) => area.draw(&Circle::new(at, radius * ZOOM, colour.filled()))?,
                (Shape::Text(words, style), &[(x, y)]) if !words.is_empty() => {
                    text(&area, (x.into(), y.into()), words, Type { size: style.size * ZOOM, ..*style })?;
                }
                _ => {}
            }
        }
        Ok(area.present()?)
    }
}

fn whole((x, y): Place) -> (i32, i32) {
    (x.round() as i32, y.round() as i32)
}

fn write_text(area: &DrawingArea<SVGBackend<'_>, Shift>, (x, y): Place, text: &str, style: Type) -> Drawn {
    let weight = if style.bold { FontStyle::Bold } else { FontStyle::Normal };
    let font = FontDesc::new(FontFamily::Name(SVG_FONTS), style.size * SVG_FONT_FACTOR, weight);
    // Plotters centres the lower-case letters; this centres capitals and figures.
    let nudge = style.size * (BASELINE - 0.27);
    let (font, at) =
        if style.upright { (font.transform(FontTransform::Rotate270), (x + nudge, y)) } else { (font, (x, y + nudge)) };
    Ok(area.draw_text(text, &font.color(&style.colour).pos(Pos::new(style.align, VPos::Center)), whole(at))?)
}

/// Plotters' own lettering ignores each glyph's side bearing, which spaces words unevenly.
fn paint_text(area: &DrawingArea<BitMapBackend<'_>, Shift>, at: Place, text: &str, style: Type) -> Drawn {
    let (glyphs, width) = style.set(text);
    let before = match style.align {
        HPos::Left => 0.0,
        HPos::Center => width / 2.0,
        HPos::Right => width,
    };
    let ((x, y), (start, baseline)) = (whole(at), whole((-before, style.size * BASELINE)));
    let mut painted = Ok(());
    for outline in glyphs.into_iter().filter_map(|glyph| style.font().outline_glyph(glyph)) {
        let corner = outline.px_bounds().min;
        outline.draw(|column, row, cover| {
            let (along, down) = (start + corner.x as i32 + column as i32, baseline + corner.y as i32 + row as i32);
            let pixel = if style.upright { (x + down, y - along) } else { (x + along, y + down) };
            if cover > 0.0 && painted.is_ok() {
                painted = area.draw_pixel(pixel, &style.colour.mix(cover.min(1.0).into()));
            }
        });
    }
    Ok(painted?)
}
