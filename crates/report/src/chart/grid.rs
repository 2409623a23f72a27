//! Labelled rows and columns, whose cells the caller fills.

use plotters::style::RGBColor;

use super::canvas::CHIP;
use super::{Canvas, GRID, MUTED, Span, Type};

const WIDEST_LABEL: f64 = 210.0;
const GROUP: Type = Type::SMALL.bold().coloured(MUTED);
const AXIS_TITLE: Type = Type::BODY.coloured(MUTED).centred();

/// The name of a row or column. Neighbours in one group share a heading.
#[derive(Clone, Default)]
pub(crate) struct Label {
    pub(crate) text: String,
    pub(crate) group: String,
    pub(crate) colour: Option<RGBColor>,
}

impl Label {
    pub(crate) fn plain(text: &str) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    fn width(&self, style: Type) -> f64 {
        style.width(&self.text).min(WIDEST_LABEL) + self.colour.map_or(0.0, |_| CHIP)
    }
}

pub(crate) struct Grid<'a> {
    pub(crate) row_title: &'a str,
    pub(crate) rows: Vec<Label>,
    pub(crate) column_title: &'a str,
    pub(crate) columns: Vec<Label>,
    /// Width and height.
    pub(crate) cell: (f64, f64),
    /// The width at the right of a cell that is kept for figures. Headings stand over the rest.
    pub(crate) aside: f64,
}

pub(crate) struct Layout {
    pub(crate) canvas: Canvas,
    pub(crate) columns: Vec<Span>,
    pub(crate) rows: Vec<Span>,
}

impl Layout {
    /// From the top of the first row to the foot of the last.
    pub(crate) fn all_rows(&self) -> Span {
        Span { start: self.rows.first().map_or(self.canvas.height, |row| row.start), end: self.canvas.height }
    }

    /// Calls `paint` with each cell's row and column, and its place.
    pub(crate) fn fill(mut self, mut paint: impl FnMut(&mut Canvas, (usize, usize), Span, Span)) -> Canvas {
        for (row, &y) in self.rows.iter().enumerate() {
            for (column, &x) in self.columns.iter().enumerate() {
                paint(&mut self.canvas, (row, column), x, y);
            }
        }
        self.canvas
    }
}

impl Grid<'_> {
    pub(crate) fn lay_out(&self) -> Layout {
        let widths = self.rows.iter().map(|row| row.width(Type::BODY).max(GROUP.width(&row.group)));
        let mut canvas = Canvas { width: (28.0 + widths.fold(0.0, f64::max) + 14.0).round(), ..Canvas::default() };
        let columns = self.head_columns(&mut canvas);
        let rows = self.head_rows(&mut canvas);
        let mut layout = Layout { canvas, columns, rows };
        layout.canvas.text((6.0, layout.all_rows().middle()), self.row_title, AXIS_TITLE.upright());
        layout
    }

    fn head_columns(&self, canvas: &mut Canvas) -> Vec<Span> {
        let (left, width) = (canvas.width, self.cell.0);
        let mut spans = Vec::new();
        let title_height = if self.column_title.is_empty() { 0.0 } else { 24.0 };
        canvas.height = title_height;
        for group in self.columns.chunk_by(|one, next| one.group == next.group) {
            let start = canvas.width + if spans.is_empty() { 0.0 } else { 10.0 };
            spans.extend((0..group.len()).map(|index| Span::new(start + index as f64 * width, width)));
            let x = Span::new(start, (group.len() as f64 * width).max(GROUP.width(&group[0].group).ceil()));
            canvas.width = x.end;
            if !group[0].group.is_empty() {
                canvas.text((x.middle(), title_height + 6.0), &group[0].group, GROUP.centred());
                canvas.line([(x.start, title_height + 17.0), (x.end, title_height + 17.0)], GRID, 1.0);
                canvas.height = title_height + 22.0;
            }
        }
        canvas.text(((left + canvas.width - self.aside) / 2.0, 7.0), self.column_title, AXIS_TITLE);

        self.name_columns(canvas, &spans);
        spans
    }

    /// Level if the names fit, broken at hyphens and spaces if that is enough, and upright otherwise.
    fn name_columns(&self, canvas: &mut Canvas, spans: &[Span]) {
        let room = self.cell.0 - 10.0;
        let set = |style: Type, most_lines: usize| {
            let names: Vec<_> = self.columns.iter().map(|column| style.break_name(&column.text, room)).collect();
            let fits =
                |lines: &Vec<String>| lines.len() <= most_lines && lines.iter().all(|line| style.width(line) <= room);
            names.iter().all(fits).then_some((style, names))
        };
        let middles = spans.iter().map(|x| x.trim(0.0, self.aside).middle());
        if let Some((style, names)) = set(Type::BODY.bold(), 2).or_else(|| set(Type::SMALL, 3)) {
            canvas.height += 8.0 + 14.0 * names.iter().map(Vec::len).max().unwrap_or(0) as f64;
            for (lines, x) in names.iter().zip(middles) {
                for (above, line) in lines.iter().rev().enumerate() {
                    canvas.text((x, canvas.height - 11.0 - 14.0 * above as f64), line, style.centred());
                }
            }
        } else {
            canvas.height +=
                8.0 + self.columns.iter().map(|column| column.width(Type::BODY)).fold(0.0, f64::max).ceil();
            for (column, x) in self.columns.iter().zip(middles) {
                canvas.text(
                    (x, canvas.height - 6.0),
                    &Type::BODY.shorten(&column.text, WIDEST_LABEL),
                    Type::BODY.upright(),
                );
            }
        }
    }

    fn head_rows(&self, canvas: &mut Canvas) -> Vec<Span> {
        let mut spans = Vec::new();
        for group in self.rows.chunk_by(|one, next| one.group == next.group) {
            if !group[0].group.is_empty() {
                canvas.height += if spans.is_empty() { 16.0 } else { 26.0 };
                canvas.text((28.0, canvas.height - 9.0), &group[0].group, GROUP);
            }
            for row in group {
                let y = Span::new(canvas.height, self.cell.1);
                let (at, text) = ((28.0, y.middle()), Type::BODY.shorten(&row.text, WIDEST_LABEL));
                match row.colour {
                    Some(colour) => canvas.chip(at, colour, &text, Type::BODY),
                    None => canvas.text(at, &text, Type::BODY),
                }
                canvas.height = y.end;
                spans.push(y);
            }
        }
        spans
    }
}
