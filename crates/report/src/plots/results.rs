//! Who won: the standings, the head-to-head matrix, and scores by scenario.

use beleaguer_arena::{Figures, ScenarioSummary, Summary};
use plotters::style::RGBColor;

use super::source;
use crate::chart::{Axis, Canvas, Caption, Figure, Grid, Key, Label, MUTED, Marker, Scale, Span, Tile, Type, heat_map};
use crate::wording::elo;

const ADJUSTED: RGBColor = RGBColor(0x15, 0x54, 0x96);
const RAW: RGBColor = RGBColor(0x80, 0x89, 0x94);

pub(super) fn standings(summary: &Summary) -> Figure {
    let widest = summary.agents.iter().flat_map(|agent| agent.elo_interval).fold(50.0, |most, end| end.abs().max(most));
    let axes = [
        Axis::with_ticks("Mean score (win 1, draw 0.5, loss 0)", [0.0, 1.0], [0.0, 0.25, 0.5, 0.75, 1.0], |at| {
            at.to_string()
        }),
        Axis::new("Elo (the mean of all agents is 0)", [-1.05 * widest, 1.05 * widest], 7, elo),
    ];
    let columns = ["Score", "Rating"].map(Label::plain).into();
    let grid =
        Grid { row_title: "Agent", rows: agents(summary), column_title: "", columns, cell: (420.0, 44.0), aside: 60.0 };
    let mut layout = grid.lay_out();
    let (track, all_rows) = (|cell: Span| cell.trim(14.0, 74.0), layout.all_rows());
    for ((axis, &cell), even) in axes.iter().zip(&layout.columns).zip([0.5, 0.0]) {
        axis.draw_below(&mut layout.canvas, track(cell), all_rows);
        let even = axis.place(even, track(cell));
        layout.canvas.line([(even, all_rows.start), (even, all_rows.end)], RAW, 0.5);
    }
    let chart = layout.fill(|canvas, (row, column), x, y| {
        let (agent, figures) = (&summary.agents[row], &summary.agents[row].figures);
        let mut mark = |drop: f64, value: f64, interval: [f64; 2], is_adjusted: bool| {
            let (y, place) = (y.middle() + drop, |value| axes[column].place(value, track(x)));
            let (marker, colour, style) = match is_adjusted {
                true => (Marker::Solid, ADJUSTED, Type::BODY.bold().coloured(ADJUSTED)),
                false => (Marker::Hollow, RAW, Type::BODY.coloured(MUTED)),
            };
            canvas.line(interval.map(|end| (place(end), y)), colour, 1.5);
            for end in interval.map(place) {
                canvas.line([(end, y - 5.0), (end, y + 5.0)], colour, 1.0);
            }
            canvas.marker((place(value), y), marker, colour, 3.5);
            let figure = if column == 0 { format!("{value:.3}") } else { elo(value) };
            canvas.text((x.end - 24.0, y), &figure, style.flush_right());
        };
        if column == 0 {
            mark(-7.5, figures.adjusted, figures.adjusted_interval, true);
            mark(7.5, figures.score, figures.interval, false);
        } else {
            mark(0.0, agent.elo, agent.elo_interval, false);
        }
    });
    let opponents = match &summary.gauntlet {
        Some(name) => format!("{name} played every other agent, and they played only {name}"),
        None => "Each agent played every other, from both sides and on the same dice".into(),
    };
    let caption = Caption {
        title: "Standings",
        subtitle: &format!("{opponents}. Lines are 95% intervals."),
        keys: &[
            (Key::Marker(Marker::Solid, ADJUSTED), "with the luck of the dice taken out"),
            (Key::Marker(Marker::Hollow, RAW), "as played"),
        ],
        source: &source(summary, None),
    };
    Figure::new(&caption, chart)
}

pub(super) fn head_to_head(summary: &Summary, rules: Option<&str>) -> Figure {
    let match_ups = if rules.is_some() { &summary.head_to_head.by_rules } else { &summary.head_to_head.pooled };
    let (rows, columns) = (agents(summary), agents(summary));
    let grid = Grid { row_title: "Agent", rows, column_title: "Opponent", columns, cell: (128.0, 54.0), aside: 0.0 };
    let chart = heat_map(&grid, Scale::Balance, |row, column| {
        let wanted = (&summary.agents[row].name, &summary.agents[column].name, rules);
        let played = match_ups.iter().find(|each| (&each.agent, &each.opponent, each.rules.as_deref()) == wanted);
        played.map_or(Tile::Blank, |played| score_tile(&played.figures))
    });
    let title = rules.map_or("Head to head".into(), |rules| format!("Head to head under {rules}"));
    scores_figure(&title, "of the row's agent against the column's", &source(summary, rules), chart)
}

pub(super) fn by_scenario(summary: &Summary) -> Figure {
    let (scenarios, rows) = scenarios_by_rules(summary);
    let grid = Grid {
        row_title: "Scenario",
        rows,
        column_title: "Agent",
        columns: agents(summary),
        cell: (128.0, 40.0),
        aside: 0.0,
    };
    let chart = heat_map(&grid, Scale::Balance, |row, column| score_tile(&scenarios[row].agents[column].figures));
    scores_figure("Score by scenario", "of each agent against all of its opponents", &source(summary, None), chart)
}

fn scores_figure(title: &str, whose: &str, source: &str, chart: Canvas) -> Figure {
    let subtitle = format!("The luck-adjusted score {whose}, with its 95% interval.");
    let keys = &[(
        Key::Scale(Scale::Balance, ["0", "1"].map(String::from)),
        "from always losing to always winning; bold where the interval is clear of 0.5",
    )];
    Figure::new(&Caption { title, subtitle: &subtitle, keys, source }, chart)
}

fn score_tile(figures: &Figures) -> Tile {
    let (value, [low, high]) = (figures.adjusted, figures.adjusted_interval);
    let (figure, detail) = (format!("{value:.2}"), format!("{low:.2} to {high:.2}"));
    Tile::Value { value, figure, detail, stressed: low > 0.5 || high < 0.5 }
}

pub(super) fn agents(summary: &Summary) -> Vec<Label> {
    summary.agents.iter().map(|agent| Label::plain(&agent.name)).collect()
}

/// The scenarios with those of each rule set together, and their labels.
pub(super) fn scenarios_by_rules(summary: &Summary) -> (Vec<&ScenarioSummary>, Vec<Label>) {
    let sets = summary.rules.iter();
    let sorted = sets.flat_map(|rules| summary.scenarios.iter().filter(move |each| each.briefing.rules == *rules));
    sorted.map(|each| (each, Label { group: each.briefing.rules.clone(), ..Label::plain(&each.briefing.name) })).unzip()
}
