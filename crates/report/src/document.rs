//! The HTML around every page. Each is one file that loads nothing, and maud escapes every name that is put into it.

use beleaguer_runs::FORMAT;
use maud::{DOCTYPE, Markup, PreEscaped, html};

pub(crate) fn document(title: &str, style: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="format" content=(FORMAT);
                title { "Beleaguer: " (title) }
                style { (PreEscaped(style)) }
            }
            body { (body) }
        }
    };
    page.into_string()
}
