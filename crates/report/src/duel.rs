//! A duel's best maneuver over both sides' hit points, as a plot and as text.

use beleaguer_arena::Briefing;
use beleaguer_solver::{DuelChart, DuelPanel};
use beleaguer_state::Maneuver;
use plotters::style::{RGBColor, WHITE};

use crate::Error;
use crate::chart::{Canvas, Caption, FAINT, Figure, GRID, INK, Key, MUTED, Span, Type};

/// Okabe and Ito's set, each with the ink that reads on it. The report's colours would not do, since maneuvers of one
/// family lie side by side here.
const COLOURS: [(RGBColor, RGBColor); 7] = [
    (RGBColor(0x00, 0x72, 0xb2), WHITE),
    (RGBColor(0xe6, 0x9f, 0x00), INK),
    (RGBColor(0x00, 0x9e, 0x73), WHITE),
    (RGBColor(0xcc, 0x79, 0xa7), INK),
    (RGBColor(0x56, 0xb4, 0xe9), INK),
    (RGBColor(0xd5, 0x5e, 0x00), WHITE),
    (RGBColor(0xf0, 0xe4, 0x42), INK),
];
const SIDE: f64 = 320.0;

/// How one choice is shown.
struct Symbol {
    choice: Option<Maneuver>,
    name: String,
    letter: char,
    colours: (RGBColor, RGBColor),
}

fn symbols(chart: &DuelChart) -> Vec<Symbol> {
    let mut choices: Vec<_> = chart.panels.iter().flat_map(|panel| panel.best.iter().flatten().copied()).collect();
    choices.sort();
    choices.dedup();
    let (mut symbols, mut colours) = (Vec::<Symbol>::new(), COLOURS.into_iter().cycle());
    for choice in choices {
        let name = choice.map_or("nothing", |maneuver| chart.name_of(maneuver));
        let (letter, colours) = match choice {
            None => ('-', (FAINT, MUTED)),
            Some(Maneuver::Attack) => ('.', (GRID, MUTED)),
            Some(_) => {
                let letters = name.chars().filter(char::is_ascii_alphabetic).chain('a'..='z');
                let is_free = |letter: &char| symbols.iter().all(|symbol| symbol.letter != *letter);
                let letter = letters.map(|letter| letter.to_ascii_uppercase()).find(is_free).unwrap_or('*');
                (letter, colours.next().unwrap_or((INK, WHITE)))
            }
        };
        symbols.push(Symbol { choice, name: name.into(), letter, colours });
    }
    symbols
}

fn symbol(symbols: &[Symbol], choice: Option<Maneuver>) -> &Symbol {
    &symbols[symbols.partition_point(|symbol| symbol.choice < choice)]
}

fn heading(panel: &DuelPanel) -> String {
    format!("{}, acting {}", panel.unit, if panel.acts_first { "first" } else { "second" })
}

/// The chart in letters, two panels abreast.
pub fn text(chart: &DuelChart) -> String {
    let symbols = symbols(chart);
    let lines = |panel: &DuelPanel| {
        let row = |(hp, best): (&i16, &Vec<Option<Maneuver>>)| {
            format!("{hp:>4} {}", best.iter().map(|&choice| symbol(&symbols, choice).letter).collect::<String>())
        };
        let ends = [panel.foe_hp[0], panel.foe_hp[panel.foe_hp.len() - 1]];
        let foot = format!("     {}: {} to {} hp", panel.foe, ends[0], ends[1]);
        let rows = panel.hp.iter().zip(&panel.best).rev().map(row);
        std::iter::once(format!("  hp {}", heading(panel))).chain(rows).chain([foot]).collect::<Vec<_>>()
    };
    let abreast = |panels: &[DuelPanel]| {
        let (left, right) = (lines(&panels[0]), panels.get(1).map(lines).unwrap_or_default());
        let width = left.iter().map(|line| line.chars().count()).max().unwrap_or(0) + 3;
        let joined =
            |(at, line): (usize, &String)| format!("{line:width$}{}", right.get(at).map_or("", String::as_str));
        left.iter().enumerate().map(|line| joined(line).trim_end().to_owned()).collect::<Vec<_>>().join("\n")
    };
    let keys: Vec<_> = symbols.iter().map(|symbol| format!("{} {}", symbol.letter, symbol.name)).collect();
    let describe = |panels: &[DuelPanel]| {
        let mut all = panels.iter().flat_map(|panel| panel.best.iter().flatten());
        match all.next().filter(|&first| all.all(|other| other == first)) {
            Some(&only) => format!("  {}: always {}", panels[0].unit, symbol(&symbols, only).name),
            None => abreast(panels),
        }
    };
    let panels: Vec<_> = chart.panels.chunk_by(|one, next| one.unit == next.unit).map(describe).collect();
    format!("The best maneuver in the first round, by hit points: {}\n\n{}", keys.join(", "), panels.join("\n\n"))
}

/// The chart as an SVG file and as a PNG file.
pub fn plot(chart: &DuelChart, scenario: &Briefing) -> Result<[Vec<u8>; 2], Error> {
    let (symbols, mut canvas) = (symbols(chart), Canvas::default());
    for (row, panels) in chart.panels.chunk_by(|one, next| one.unit == next.unit).enumerate() {
        for (column, panel) in panels.iter().enumerate() {
            canvas.place((column as f64 * (SIDE + 80.0), row as f64 * (SIDE + 84.0)), mosaic(panel, &symbols));
        }
    }
    let names: Vec<_> = symbols.iter().map(|symbol| format!("{} {}", symbol.letter, symbol.name)).collect();
    let keys: Vec<_> = symbols.iter().zip(&names).map(|(it, name)| (Key::Bar(it.colours.0), name.as_str())).collect();
    let caption = Caption {
        title: &format!("The best maneuver in {}", scenario.name),
        subtitle: "What best play does in the first round, had the two come to the fight with these hit points. \
                   A tactic is shown only where it is better than going without.",
        keys: &keys,
        source: &format!("Rules: {}. Exact. Beleaguer {}.", scenario.rules_in_force, env!("CARGO_PKG_VERSION")),
    };
    let figure = Figure::new(&caption, canvas);
    Ok([figure.svg().map_err(Error::drawing)?.into_bytes(), figure.png().map_err(Error::drawing)?])
}

fn mosaic(panel: &DuelPanel, symbols: &[Symbol]) -> Canvas {
    let (across, down) = (Span::new(48.0, SIDE), Span::new(22.0, SIDE));
    let mut canvas = Canvas::sized(across.end, down.end + 42.0);
    let part = |span: Span, at: usize, of: usize| Span::new(span.at(at as f64 / of as f64), SIDE / of as f64);
    let (rows, columns, tick) = (panel.hp.len(), panel.foe_hp.len(), Type::SMALL.coloured(MUTED));
    let is_labelled = |at: usize, of: usize| (at + 1).is_multiple_of(of.div_ceil(12));
    for (row, best) in panel.best.iter().enumerate() {
        let y = part(down, rows - 1 - row, rows);
        for (column, &choice) in best.iter().enumerate() {
            let (x, Symbol { letter, colours: (fill, ink), .. }) =
                (part(across, column, columns), symbol(symbols, choice));
            canvas.fill(x.trim(0.0, 0.5), y.trim(0.0, 0.5), *fill);
            if letter.is_alphabetic() {
                let size = (0.7 * SIDE / rows.max(columns) as f64).min(11.0);
                canvas.text((x.middle(), y.middle()), &letter.to_string(), Type::sized(size).coloured(*ink).centred());
            }
            if row == 0 && is_labelled(column, columns) {
                canvas.text((x.middle(), down.end + 11.0), &panel.foe_hp[column].to_string(), tick.centred());
            }
        }
        if is_labelled(row, rows) {
            canvas.text((across.start - 6.0, y.middle()), &panel.hp[row].to_string(), tick.flush_right());
        }
    }
    let title = Type::BODY.coloured(MUTED).centred();
    canvas.text((across.start, 8.0), &Type::BODY.bold().shorten(&heading(panel), SIDE), Type::BODY.bold());
    canvas.text(
        (across.middle(), down.end + 30.0),
        &title.shorten(&format!("Hit points of {}", panel.foe), SIDE),
        title,
    );
    canvas.text((6.0, down.middle()), &title.shorten(&format!("Hit points of {}", panel.unit), SIDE), title.upright());
    canvas
}
