//! What the reports share.

use maud::{Markup, PreEscaped, html};

use crate::document::document;
use crate::gallery::Plot;

/// Its anchor, its name in the menu, its heading and its contents.
pub(crate) type Section = (&'static str, &'static str, &'static str, Markup);

pub(crate) struct Page {
    pub(crate) title: String,
    /// The result, in a sentence.
    pub(crate) verdict: Markup,
    pub(crate) facts: Vec<(&'static str, String)>,
    pub(crate) sections: Vec<Section>,
    /// Where the data are.
    pub(crate) files: &'static str,
}

impl Page {
    pub(crate) fn render(&self) -> String {
        let body = html! {
            header { div {
                p.brand { "Beleaguer" }
                h1 { (self.title) }
                p.verdict { (self.verdict) }
                dl { @for (name, value) in &self.facts { div { dt { (name) } dd { (value) } } } }
            } }
            nav { div { @for (id, name, ..) in &self.sections { a href={ "#" (id) } { (name) } } } }
            main { @for (id, _, title, contents) in &self.sections { section id=(id) { h2 { (title) } (contents) } } }
            footer { "Beleaguer " (env!("CARGO_PKG_VERSION")) ". The data are beside this page, in " (self.files) "." }
        };
        document(&self.title, include_str!("style.css"), &body)
    }
}

pub(crate) fn figure(plot: &Plot) -> Markup {
    html! {
        figure {
            div.scroll role="img" aria-label=(plot.figure.title) { (PreEscaped(&plot.svg)) }
            figcaption { "plots/" (plot.stem) ".svg and .png" }
        }
    }
}

/// One plot at a time, chosen with radio buttons.
pub(crate) fn tabs(group: &str, plots: &[Plot]) -> Markup {
    if let [only] = plots {
        return figure(only);
    }
    html! {
        div.tabs {
            @for (index, plot) in plots.iter().enumerate() {
                input type="radio" name=(group) id={ "tab-" (plot.stem) } checked[index == 0];
                label for={ "tab-" (plot.stem) } { (plot.tab) }
                (figure(plot))
            }
        }
    }
}

/// Columns of words, and then columns of figures.
pub(crate) fn table(words: &[&str], figures: &[&str], rows: &Markup) -> Markup {
    html! {
        div.scroll.sheet { table {
            thead { tr { @for title in words { th { (title) } } @for title in figures { th.figure { (title) } } } }
            tbody { (rows) }
        } }
    }
}
