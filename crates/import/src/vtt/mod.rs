//! Universal VTT maps. Their walls are lines, and the engine's are squares.

mod plan;
mod survey;

use beleaguer_state::setup::limits::MAP_SIDE;
use serde::Deserialize;

use self::survey::Survey;
use super::formats::json::fault;
use beleaguer_input::{ErrorKind, Place, Result};

const MOST_POINTS: usize = 500_000;

/// The picture and the lights are passed over.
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
}

/// In squares.
#[derive(Clone, Copy, Default, Deserialize)]
struct Point {
    x: f64,
    y: f64,
}

pub fn is_map(text: &str) -> bool {
    text.trim_start().starts_with('{') && text.contains("\"map_size\"")
}

/// The map's rows, and what was done to it.
pub fn read(text: &str, file: &Place) -> Result<(Vec<String>, Vec<String>)> {
    let map: File = serde_json::from_str(text).map_err(|cause| fault(&cause, file))?;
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
    let doors: Vec<_> = map.portals.into_iter().flatten().map(|portal| portal.bounds).collect();
    if [&walls, &objects, &doors].into_iter().flatten().map(Vec::len).sum::<usize>() > MOST_POINTS {
        return Err(file.error(ErrorKind::PastLimit, format!("its walls are past the limit of {MOST_POINTS} points")));
    }

    let mut notes = Vec::new();
    let plan = Survey::new([width, height], map_origin.unwrap_or_default(), &walls, &objects, &doors).plan(&mut notes);
    let rows = plan
        .built()
        .ok_or_else(|| too_large(2 * width, 2 * height).noting("with its thin walls made whole squares"))?;
    let added = (rows[0].len() - width, rows.len() - height);
    if added != (0, 0) {
        notes.push(format!(
            "columns added: {}, and rows: {}, where a wall had no square to spare on either side",
            added.0, added.1
        ));
    }
    if !rows.iter().any(|row| row.contains('.')) {
        return Err(file.invalid("the map has no floor"));
    }
    Ok((rows, notes))
}
