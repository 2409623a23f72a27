//! Which tactics each agent used, always as a share of the times that the maneuver was on offer.

use beleaguer_arena::{Count, Estimate, Moment, Occasion, Situation, Summary, Usage};

use super::results::{agents, scenarios_by_rules};
use super::source;
use crate::chart::{
    Axis, Canvas, Caption, Curve, Curves, FAINT, Figure, GRID, Grid, Key, Label, MUTED, Marker, Point, Scale, Span,
    Tile, Type, heat_map, too_few,
};
use crate::palette::{Swatch, swatches_of};
use crate::wording::{count, percent};

/// A share of fewer offers than this is not shown as a figure.
pub(crate) const FEW_OFFERS: u64 = 20;
const ROW_HEIGHT: f64 = 20.0;
const SHARE: &str = "Share of offers taken";
const SITUATIONS: [(Situation, &str); 3] = [
    (Situation::Outnumbered, "Outnumbered"),
    (Situation::Wounded, "Wounded"),
    (Situation::FacingGoodArmour, "Facing good armour"),
];

pub(super) fn by_agent(summary: &Summary) -> Figure {
    let (maneuvers, rows) = offered(summary);
    let width = (850.0 / summary.agents.len() as f64).clamp(160.0, 260.0).round();
    let grid = Grid {
        row_title: "Maneuver",
        rows,
        column_title: "Agent",
        columns: agents(summary),
        cell: (width, ROW_HEIGHT),
        aside: 50.0,
    };
    let mut layout = grid.lay_out();
    let (axis, track, all_rows) = (share_axis(""), |cell: Span| cell.trim(8.0, 58.0), layout.all_rows());
    for &cell in &layout.columns {
        axis.draw_below(&mut layout.canvas, track(cell), all_rows);
    }
    let middle = (layout.columns[0].start + layout.canvas.width - grid.aside) / 2.0;
    layout.canvas.text((middle, all_rows.end + 32.0), SHARE, Type::BODY.coloured(MUTED).centred());
    let chart = layout.fill(|canvas, (row, column), x, y| {
        let (used, bar, y) = (summary.agents[column].usage.of(maneuvers[row].name), track(x), y.trim(3.0, 3.0));
        let figure_at = (x.end - 22.0, y.middle());
        match firm_share(used) {
            Some(share) => {
                canvas.fill(bar, y, FAINT);
                canvas.fill(Span { end: bar.at(share), ..bar }, y, maneuvers[row].colour);
                canvas.text(figure_at, &percent(share), Type::SMALL.flush_right());
            }
            None if used.offered > 0 => too_few(canvas, Span::new(figure_at.0 - 26.0, 26.0), y),
            None => canvas.text(figure_at, "·", Type::BODY.flush_right().coloured(MUTED)),
        }
    });
    let subtitle = "How often each agent took a maneuver, out of the decisions in which it was on offer.";
    let keys = [
        (Key::Bar(MUTED), "share taken, in the maneuver's colour"),
        (Key::TooFew, &*few()),
        (Key::Blank, "never on offer"),
    ];
    Figure::new(
        &Caption { title: "Tactic usage by agent", subtitle, keys: &keys, source: &source(summary, None) },
        chart,
    )
}

pub(super) fn by_scenario(summary: &Summary, agent: &str) -> Figure {
    let ((maneuvers, rows), (scenarios, columns)) = (offered(summary), scenarios_by_rules(summary));
    let usage: Vec<_> =
        scenarios.iter().map(|each| usage_of(summary, agent, |at| at.scenario == each.briefing.name)).collect();
    let width = (800.0 / scenarios.len() as f64).clamp(44.0, 220.0).round();
    let grid =
        Grid { row_title: "Maneuver", rows, column_title: "Scenario", columns, cell: (width, ROW_HEIGHT), aside: 0.0 };
    let chart = heat_map(&grid, Scale::Amount, |row, column| {
        let used = usage[column].of(maneuvers[row].name);
        match firm_share(used) {
            Some(value) => Tile::Value { value, figure: percent(value), detail: String::new(), stressed: false },
            None if used.offered > 0 => Tile::TooFew,
            None => Tile::Blank,
        }
    });
    let caption = Caption {
        title: &format!("Tactic usage by scenario: {agent}"),
        subtitle: "How often it took a maneuver in each scenario, out of the decisions in which that was on offer.",
        keys: &[
            (Key::Scale(Scale::Amount, ["0%", "100%"].map(String::from)), "share taken"),
            (Key::TooFew, &few()),
            (Key::Blank, "never on offer"),
        ],
        source: &source(summary, None),
    };
    Figure::new(&caption, chart)
}

pub(super) fn by_round(summary: &Summary, agent: &str) -> Figure {
    let rounds = 1..=Moment::LAST_ROUND;
    let usage: Vec<_> = rounds.clone().map(|round| usage_of(summary, agent, |at| at.moment.round() == round)).collect();
    let curve = |swatch: &Swatch| {
        let point = |(round, usage): (u8, &Usage)| {
            let used = usage.of(swatch.name);
            let band = firm_share(used).map(|_| Estimate::share(used.chosen, used.offered).interval);
            let marker = if band.is_some() { Marker::Solid } else { Marker::Hollow };
            Some(Point { x: round.into(), y: used.share()?, band, marker, series: 0 })
        };
        let points = rounds.clone().zip(&usage).filter_map(point).collect();
        Curve { title: swatch.name.to_string(), colour: swatch.colour, points }
    };
    let last = f64::from(Moment::LAST_ROUND);
    let round = |round: f64| if round == last { format!("{round}+") } else { round.to_string() };
    let x = Axis::with_ticks("Round", [1.0, last], [1.0, 4.0, 7.0, last], round);
    let curves: Vec<_> = offered(summary).0.iter().map(curve).collect();
    let chart = Curves { x, y: share_axis(SHARE), panel: (132.0, 80.0), in_a_row: 6, rule: None }.draw(&curves);
    let caption = Caption {
        title: &format!("Tactic usage by round: {agent}"),
        subtitle: "How often it took a maneuver as fights went on, out of the decisions in which that was on offer. \
                   Only long fights reach the later rounds. An empty panel means that it was never on offer.",
        keys: &[
            (Key::Marker(Marker::Solid, MUTED), "share taken"),
            (Key::Band(MUTED), "95% interval, if decisions were independent"),
            (Key::Marker(Marker::Hollow, MUTED), &few()),
        ],
        source: &source(summary, None),
    };
    Figure::new(&caption, chart)
}

pub(super) fn by_situation(summary: &Summary, agent: &str) -> Figure {
    let (maneuvers, rows) = offered(summary);
    let split = |situation| [false, true].map(|holds| usage_of(summary, agent, |at| at.moment.is(situation) == holds));
    let usage = SITUATIONS.map(|(situation, _)| split(situation));
    let columns = SITUATIONS.map(|(_, title)| Label::plain(title)).into();
    let mut layout = Grid {
        row_title: "Maneuver",
        rows,
        column_title: "Situation",
        columns,
        cell: (284.0, ROW_HEIGHT),
        aside: 100.0,
    }
    .lay_out();
    let (axis, all_rows) = (share_axis(SHARE), layout.all_rows());
    for &cell in &layout.columns {
        axis.draw_below(&mut layout.canvas, shift_track(cell), all_rows);
    }
    let chart = layout.fill(|canvas, (row, column), x, y| {
        let swatch = maneuvers[row];
        draw_shift(canvas, x, y.middle(), swatch, usage[column].each_ref().map(|usage| usage.of(swatch.name)));
    });
    let caption = Caption {
        title: &format!("Tactic usage by situation: {agent}"),
        subtitle: "How its use of a maneuver shifts when more foes than friends are standing, when the unit has half of \
                   its hit points or fewer, and when the nearest foe has the armour class of chain mail and a shield, or better.",
        keys: &[
            (Key::Marker(Marker::Hollow, MUTED), "not in the situation (first figure)"),
            (Key::Marker(Marker::Solid, MUTED), "in the situation (second figure)"),
            (Key::TooFew, &few()),
            (Key::Blank, "never on offer"),
        ],
        source: &source(summary, None),
    };
    Figure::new(&caption, chart)
}

fn shift_track(cell: Span) -> Span {
    cell.trim(14.0, 114.0)
}

/// Two shares on one line: out of a situation, and in it.
fn draw_shift(canvas: &mut Canvas, cell: Span, y: f64, swatch: Swatch, counts: [Count; 2]) {
    let track = shift_track(cell);
    let places = counts.map(|used| firm_share(used).map(|share| (track.at(share), y)));
    canvas.line([(track.start, y), (track.end, y)], GRID, 0.5);
    if let [Some(from), Some(to)] = places {
        canvas.line([from, to], swatch.colour, 2.0);
    }
    // The ring is the larger, so that it still shows where the two are equal.
    let marks = [(Marker::Hollow, 6.0, cell.end - 70.0), (Marker::Solid, 3.5, cell.end - 16.0)];
    for ((used, place), (marker, radius, right)) in counts.into_iter().zip(places).zip(marks) {
        match place.zip(used.share()) {
            Some((place, share)) => {
                canvas.marker(place, marker, swatch.colour, radius);
                canvas.text((right, y), &percent(share), Type::SMALL.flush_right());
            }
            None if used.offered > 0 => too_few(canvas, Span::new(right - 26.0, 26.0), Span::new(y - 7.0, 14.0)),
            None => canvas.text((right - 8.0, y), "·", Type::BODY.flush_right().coloured(MUTED)),
        }
    }
    canvas.text((cell.end - 60.0, y), "→", Type::SMALL.centred().coloured(MUTED));
}

/// The maneuvers that any agent was offered, with their labels. All plots have them all, so that rows stay in place.
fn offered(summary: &Summary) -> (Vec<Swatch<'_>>, Vec<Label>) {
    let label = |swatch: Swatch| Label {
        text: swatch.name.to_string(),
        group: swatch.family.into(),
        colour: Some(swatch.colour),
    };
    let was_offered = |swatch: &Swatch| summary.agents.iter().any(|agent| agent.usage.of(swatch.name).offered > 0);
    swatches_of(summary).into_iter().filter(was_offered).map(|swatch| (swatch, label(swatch))).unzip()
}

fn usage_of(summary: &Summary, agent: &str, counts: impl Fn(Occasion<'_>) -> bool) -> Usage {
    summary.tactics.usage(|occasion| occasion.agent == agent && counts(occasion))
}

fn firm_share(used: Count) -> Option<f64> {
    used.share().filter(|_| used.offered >= FEW_OFFERS)
}

fn few() -> String {
    format!("fewer than {} offers", count(FEW_OFFERS))
}

fn share_axis(title: &str) -> Axis {
    Axis::with_ticks(title, [0.0, 1.0], [0.0, 0.5, 1.0], percent)
}
