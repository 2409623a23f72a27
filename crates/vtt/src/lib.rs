//! Universal VTT maps. Their walls are lines, and the engine's are squares.

mod plan;
mod survey;

use beleaguer_input::{ErrorKind, Place, Result};
use beleaguer_state::setup::limits::MAP_SIDE;
use serde::{Deserialize, Serialize};

use self::survey::{Drawing, Survey};

const MOST_POINTS: usize = 500_000;

/// The lights are passed over, and so is the picture until it is asked for.
#[derive(Deserialize)]
struct File {
    resolution: Resolution,
    line_of_sight: Option<Vec<Vec<Point>>>,
    objects_line_of_sight: Option<Vec<Vec<Point>>>,
    portals: Option<Vec<Portal>>,
}

#[derive(Deserialize)]
struct Resolution {
    map_origin: Option<Point>,
    map_size: Point,
}

#[derive(Deserialize)]
struct Portal {
    bounds: Vec<Point>,
    /// It stops light. Map makers export a window as a portal that does not.
    closed: Option<bool>,
}

/// In squares.
#[derive(Clone, Copy, Default, Deserialize)]
struct Point {
    x: f64,
    y: f64,
}

/// Whether a text looks like one of these maps.
pub fn is_map(text: &str) -> bool {
    text.trim_start().starts_with('{') && text.contains("\"map_size\"")
}

/// A map's picture, and how it lies on the squares.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Picture {
    /// A PNG, JPEG or WebP file, in base 64.
    pub image: String,
    /// For each column of squares, and for each row, the one of the picture that it shows. One that was added for a wall
    /// shows its neighbour's.
    pub lanes: [Vec<usize>; 2],
}

/// The picture of a map, if it has one.
pub fn picture(text: &str, file: &Place) -> Result<Option<Picture>> {
    #[derive(Deserialize)]
    struct Pictured {
        image: Option<String>,
    }

    let Pictured { image } = serde_json::from_str(text).map_err(|cause| file.json_fault(&cause))?;
    let lanes = squares(text, file)?.lanes;
    Ok(image.filter(|image| !image.is_empty()).map(|image| Picture { image, lanes }))
}

/// The map's rows, and what was done to it.
pub fn read(text: &str, file: &Place) -> Result<(Vec<String>, Vec<String>)> {
    squares(text, file).map(|it| (it.rows, it.notes))
}

struct Squares {
    rows: Vec<String>,
    lanes: [Vec<usize>; 2],
    notes: Vec<String>,
}

fn squares(text: &str, file: &Place) -> Result<Squares> {
    let map: File = serde_json::from_str(text).map_err(|cause| file.json_fault(&cause))?;
    let Resolution { map_origin, map_size: size } = map.resolution;
    let too_large = |width, height| {
        file.error(
            ErrorKind::PastLimit,
            format!(
                "{width} x {height} squares are past the limit of {MAP_SIDE} x {MAP_SIDE}: export a part of the map"
            ),
        )
    };
    let [width, height] = [size.x, size.y].map(|side| side.round() as usize);
    if width.max(height) > MAP_SIDE {
        return Err(too_large(width, height));
    }
    if width.min(height) == 0 {
        return Err(file.invalid(format!("its `map_size` is {} x {} squares", size.x, size.y)));
    }
    let [walls, objects] = [map.line_of_sight, map.objects_line_of_sight].map(Option::unwrap_or_default);
    let (windows, doors): (Vec<_>, _) = map.portals.into_iter().flatten().partition(|it| it.closed == Some(false));
    let [windows, doors] = [windows, doors].map(|all| Vec::from_iter(all.into_iter().map(|portal| portal.bounds)));
    if [&walls, &objects, &doors, &windows].into_iter().flatten().map(Vec::len).sum::<usize>() > MOST_POINTS {
        return Err(file.error(ErrorKind::PastLimit, format!("its walls are past the limit of {MOST_POINTS} points")));
    }

    let mut notes = Vec::new();
    let origin = origin_of(&walls, map_origin.unwrap_or_default(), size, &mut notes).map_err(|it| file.invalid(it))?;
    let plan = Survey::new([width, height], origin, &Drawing { walls, objects, doors, windows }).plan(&mut notes);
    let (rows, lanes) = plan
        .built()
        .ok_or_else(|| too_large(2 * width, 2 * height).noting("with its thin walls made whole squares"))?;
    let added = (rows[0].len() - width, rows.len() - height);
    if added != (0, 0) {
        notes.push(format!(
            "columns added: {}, and rows: {}, where a wall had no square to spare on either side",
            added.0, added.1
        ));
    }
    if rows.iter().any(|row| row.contains('W')) {
        notes.push(
            "each `W` is a portal that lets light through, taken for a window: make it `.` if it is a way in".into(),
        );
    }
    if !rows.iter().any(|row| row.contains('.')) {
        return Err(file.invalid("the map has no floor"));
    }
    Ok(Squares { rows, lanes, notes })
}

/// Where the picture starts among the walls. Some programs count walls from the picture, whatever they give as its origin.
fn origin_of(walls: &[Vec<Point>], given: Point, size: Point, notes: &mut Vec<String>) -> Result<Point, String> {
    let meets = |ends: &[Point], origin: Point| {
        let overlaps =
            |[one, other]: [f64; 2], from: f64, length| one.max(other) >= from && one.min(other) <= from + length;
        overlaps([ends[0].x, ends[1].x], origin.x, size.x) && overlaps([ends[0].y, ends[1].y], origin.y, size.y)
    };
    let stretches = || walls.iter().flat_map(|wall| wall.windows(2));
    let shows_a_wall = |origin| stretches().any(|ends| meets(ends, origin));
    let Some(first) = stretches().next().filter(|_| !shows_a_wall(given)) else { return Ok(given) };
    if shows_a_wall(Point::default()) {
        notes.push("its walls lie on the picture only if they are counted from its corner, so they are".into());
        return Ok(Point::default());
    }
    Err(format!(
        "all its walls lie off the picture, which starts at {}, {} and is {} x {} squares; the first is at {}, {}. \
         Export it again, or correct its `map_origin`",
        given.x, given.y, size.x, size.y, first[0].x, first[0].y
    ))
}
