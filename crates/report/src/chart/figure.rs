//! A chart with all that it needs to be understood alone.

use super::legend::legend;
use super::{Canvas, Key, MUTED, Type};

const MARGIN: f64 = 24.0;
const NARROWEST: f64 = 640.0;

pub(crate) struct Caption<'a> {
    pub(crate) title: &'a str,
    /// What is measured.
    pub(crate) subtitle: &'a str,
    pub(crate) keys: &'a [(Key, &'a str)],
    /// Where the figures came from.
    pub(crate) source: &'a str,
}

pub(crate) struct Figure {
    pub(crate) title: String,
    pub(super) canvas: Canvas,
}

impl Figure {
    pub(crate) fn new(caption: &Caption<'_>, chart: Canvas) -> Self {
        let mut page = Canvas { width: chart.width.max(NARROWEST), ..Canvas::default() };
        page.paragraph(caption.title, Type::sized(17.0).bold());
        page.paragraph(caption.subtitle, Type::BODY.coloured(MUTED));
        page.place((0.0, page.height + 8.0), legend(caption.keys, page.width));
        page.place((0.0, page.height + 16.0), chart);
        page.height += 16.0;
        page.paragraph(caption.source, Type::sized(10.0).coloured(MUTED));

        let (width, height) = ((page.width + 2.0 * MARGIN).ceil(), (page.height + 1.5 * MARGIN).ceil());
        let mut canvas = Canvas { width, height, ..Canvas::default() };
        canvas.place((MARGIN, 0.75 * MARGIN), page);
        Self { title: caption.title.into(), canvas }
    }
}
