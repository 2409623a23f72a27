//! Which plots a study gets.

use beleaguer_study::{Bond, Findings, Interplay, Rank, Reading};
use plotters::style::RGBColor;

use super::pairs::strongest;
use super::sheet::{Quantity, Series, Sheet};
use super::words::{capitalised, method, rank_note, rules, side};
use crate::Error;
use crate::chart::{Caption, Figure, Label};
use crate::gallery::{Plot, slugs};
use crate::palette::{Swatch, swatches};

const PLAIN: RGBColor = RGBColor(0x15, 0x54, 0x96);
/// With no more values than this on its second axis, a study also gets a curve for each.
const MOST_PANELS: usize = 12;
const MOST_ROWS: usize = 60;

/// Any of these may be empty.
pub(super) struct Plots {
    pub(super) ranking: Vec<Plot>,
    pub(super) pairs: Vec<Plot>,
    pub(super) worth: Vec<Plot>,
    pub(super) value: Vec<Plot>,
    pub(super) usage: Vec<Plot>,
}

/// Something that has a reading in each cell.
struct Subject<'a> {
    maneuver: Option<Swatch<'a>>,
    read: Box<dyn Fn([usize; 2]) -> Option<Reading> + 'a>,
}

/// One kind of plot.
struct Topic<'a> {
    findings: &'a Findings<'a>,
    stem: &'static str,
    quantity: Quantity,
    title: String,
    /// The title of the scale.
    scale: String,
    rule: Option<f64>,
}

impl Plots {
    pub(super) fn new<'a>(findings: &'a Findings) -> Result<Self, Error> {
        let (design, side) = (findings.design(), side(findings));
        let measure = design.measure.title();
        let topic = |stem, quantity, title, scale: &str, rule| Topic {
            findings,
            stem,
            quantity,
            title,
            scale: capitalised(scale),
            rule,
        };
        let added = format!("{measure} added");
        let worth =
            topic("worth", Quantity::Difference, format!("What it adds to the {measure} of {side}"), &added, Some(0.0));
        let value = topic("result", Quantity::Level, format!("The {measure} of {side}"), measure, design.target);
        let usage = topic(
            "usage",
            Quantity::Usage,
            format!("How often it is taken by {side}, when on offer"),
            "share taken",
            None,
        );

        let palette = swatches(findings.maneuvers());
        let worth_of =
            |it: Swatch<'a>| Subject { maneuver: Some(it), read: Box::new(move |at| findings.worth(at, it.name)) };
        let usage_of = |it: Swatch<'a>| Subject {
            maneuver: Some(it),
            read: Box::new(move |at| Some(findings.usage(at, it.name)?.1)),
        };
        let is_telling = |subject: &Subject| {
            let shares = || findings.places().filter_map(&subject.read);
            shares().any(|it| {
                it.value > 0.0 || subject.maneuver.is_some_and(|it| design.ablate.iter().any(|name| name == it.name))
            })
        };
        let used: Vec<_> = palette.iter().copied().map(usage_of).filter(is_telling).collect();
        let swatch_of = |rank: &Rank| palette.iter().copied().find(|swatch| swatch.name == rank.maneuver);
        let ranked: Vec<_> = findings.ranking().iter().filter_map(swatch_of).map(worth_of).collect();
        let is_ranked = design.ablate.len() > 1 || design.ablate.len() == 1 && design.axes.is_empty();
        Ok(Self {
            ranking: Vec::from_iter(is_ranked.then(|| worth.ranking(&ranked)).transpose()?),
            pairs: Vec::from_iter(worth.pairs().transpose()?),
            worth: if design.axes.is_empty() { Vec::new() } else { worth.plots(&ranked)? },
            value: value.plots(&[Subject { maneuver: None, read: Box::new(|at| findings.value(at)) }])?,
            usage: usage.plots(&used)?,
        })
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Plot> {
        [&self.ranking, &self.pairs, &self.worth, &self.value, &self.usage].into_iter().flatten()
    }
}

impl Subject<'_> {
    fn label(&self, otherwise: &str) -> Label {
        Label {
            colour: self.maneuver.map(|it| it.colour),
            ..Label::plain(self.maneuver.map_or(otherwise, |it| it.name))
        }
    }

    fn colour(&self) -> RGBColor {
        self.maneuver.map_or(PLAIN, |it| it.colour)
    }

    fn series(&self, label: Label, width: usize, y: usize) -> Series {
        Series { label, colour: self.colour(), readings: (0..width).map(|x| (self.read)([x, y])).collect() }
    }
}

impl Topic<'_> {
    fn ranking(&self, ranked: &[Subject]) -> Result<Plot, Error> {
        let row = |(rank, subject): (&Rank, &Subject)| {
            (Label::plain(rank.maneuver), subject.colour(), rank.worth, rank_note(rank))
        };
        let rows: Vec<_> = self.findings.ranking().iter().zip(ranked).map(row).collect();
        let mean = if self.findings.places().count() > 1 { ", as a mean of the cells in which it has it" } else { "" };
        let title = self.title.replacen("it adds", "each maneuver adds", 1) + mean;
        self.plot("ranking".into(), "", &title, self.quantity.rows("maneuver", &self.scale, &rows, self.rule))
    }

    fn pairs(&self) -> Option<Result<Plot, Error>> {
        let row = |it: &Interplay| {
            let note = if it.bond == Bond::Unknown { "" } else { it.bond.name() };
            (Label::plain(&it.pair.name), PLAIN, it.interaction, note.into())
        };
        let pairs = self.findings.pairs();
        let rows = Vec::from_iter(strongest(&pairs, MOST_ROWS).map(row));
        let mut title =
            self.title.replacen("it adds", "two maneuvers add together", 1) + ", beyond what each does alone";
        if rows.len() < pairs.len() {
            title += &format!(": the {} at either end, of {} pairs", rows.len() / 2, pairs.len());
        }
        let sheet = || self.quantity.rows("pair", "Interaction", &rows, self.rule);
        (!rows.is_empty()).then(|| self.plot("pairs".into(), "", &title, sheet()))
    }

    fn plots(&self, subjects: &[Subject]) -> Result<Vec<Plot>, Error> {
        let (design, quantity) = (self.findings.design(), self.quantity);
        let ([width, height], side) = (design.shape(), side(self.findings));
        let title = |subject: Option<&Subject>| {
            let name = subject.and_then(|it| it.maneuver).map_or("each maneuver", |it| it.name);
            if quantity == Quantity::Level {
                self.title.clone()
            } else {
                self.title.replacen(" it", &format!(" {name}"), 1)
            }
        };
        let only = subjects.first().filter(|_| subjects.len() == 1);
        let sheet = match &design.axes[..] {
            _ if subjects.is_empty() => return Ok(Vec::new()),
            [] => {
                let row = |it: &Subject| Some((it.label(side), it.colour(), (it.read)([0, 0])?, String::new()));
                quantity.rows("", &self.scale, &subjects.iter().filter_map(row).collect::<Vec<_>>(), self.rule)
            }
            [along] => {
                let all: Vec<_> = subjects.iter().map(|it| it.series(it.label(side), width, 0)).collect();
                match &all[..] {
                    _ if along.is_numeric() && all.len() <= MOST_PANELS => {
                        quantity.curves(along, &self.scale, &all, self.rule)
                    }
                    [Series { colour, readings, .. }] if width <= MOST_ROWS => {
                        let row = |(at, it): (usize, &Option<Reading>)| {
                            Some((Label::plain(&along.values[at].text), *colour, (*it)?, String::new()))
                        };
                        let rows: Vec<_> = readings.iter().enumerate().filter_map(row).collect();
                        quantity.rows(&along.label, &self.scale, &rows, self.rule)
                    }
                    _ => quantity.heat(along, "Maneuver", &all),
                }
            }
            [along, across, ..] => {
                let mut plots = Vec::new();
                let names = Vec::from_iter(subjects.iter().map(|subject| subject.maneuver.map_or("", |it| it.name)));
                for ((subject, &name), slug) in subjects.iter().zip(&names).zip(slugs(&names)) {
                    let title = title(Some(subject));
                    let stem = if name.is_empty() { self.stem.to_owned() } else { format!("{}-{slug}", self.stem) };
                    let rows = |label: &dyn Fn(&str) -> String| {
                        let row = |y: usize| subject.series(Label::plain(&label(&across.values[y].text)), width, y);
                        (0..height).map(row).collect::<Vec<_>>()
                    };
                    let heat = quantity.heat(along, &capitalised(&across.label), &rows(&str::to_owned));
                    plots.push(self.plot(stem.clone(), if name.is_empty() { "map" } else { name }, &title, heat)?);
                    if along.is_numeric() && height <= MOST_PANELS && quantity != Quantity::Usage {
                        let panels = rows(&|value| format!("{}: {value}", across.label));
                        let curves = quantity.curves(along, &self.scale, &panels, self.rule);
                        plots.push(self.plot(stem + "-curves", format!("{name} curves").trim(), &title, curves)?);
                    }
                }
                return Ok(plots);
            }
        };
        Ok(vec![self.plot(self.stem.into(), "", &title(only), sheet)?])
    }

    fn plot(&self, stem: String, tab: &str, subtitle: &str, (chart, keys): Sheet) -> Result<Plot, Error> {
        let findings = self.findings;
        let target = findings.design().target.filter(|_| self.quantity == Quantity::Level);
        let target = target.map_or(String::new(), |target| format!(" The level line is the target, {target}."));
        let source =
            format!("Rules: {}. {} Beleaguer {}.", rules(findings), method(findings), env!("CARGO_PKG_VERSION"));
        let subtitle = &format!("{subtitle}.{target}");
        Plot::new(
            stem,
            tab,
            Figure::new(&Caption { title: &findings.design().title, subtitle, keys: &keys, source: &source }, chart),
        )
    }
}
