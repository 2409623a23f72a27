//! Universal VTT maps.

use beleaguer_import::Import;
use beleaguer_scenario::ErrorKind;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{import, seeded};

type Line<'a> = &'a [(f64, f64)];

fn points(line: Line) -> Value {
    line.iter().map(|(x, y)| json!({ "x": x, "y": y })).collect()
}

fn file(size: (usize, usize), origin: (f64, f64), [walls, objects, doors]: [&[Line]; 3]) -> String {
    let lines = |lines: &[Line]| Value::from_iter(lines.iter().map(|line| points(line)));
    let map = json!({
        "format": 0.3,
        "resolution": { "map_origin": points(&[origin])[0], "map_size": { "x": size.0, "y": size.1 } },
        "line_of_sight": lines(walls),
        "objects_line_of_sight": lines(objects),
        "portals": Value::from_iter(doors.iter().map(|door| json!({ "bounds": points(door), "closed": true }))),
        "image": "AAAA",
    });
    map.to_string()
}

fn rows(size: (usize, usize), origin: (f64, f64), lines: [&[Line]; 3]) -> Vec<String> {
    import(&file(size, origin, lines)).map().unwrap().to_vec()
}

/// A diagonal step needs a free square beside it, so it joins nothing that two straight ones do not.
fn regions(
    width: usize,
    height: usize,
    is_floor: impl Fn(usize, usize) -> bool,
    is_open: impl Fn(usize, usize, usize) -> bool,
) -> usize {
    let mut labels: Vec<_> = (0..width * height).collect();
    for (x, y, axis) in (0..width * height).flat_map(|at| [0, 1].map(|axis| (at % width, at / width, axis))) {
        let (next_x, next_y) = (x + 1 - axis, y + axis);
        if next_x < width && next_y < height && is_floor(x, y) && is_floor(next_x, next_y) && is_open(x, y, axis) {
            let (old, new) = (labels[next_y * width + next_x], labels[y * width + x]);
            labels.iter_mut().filter(|label| **label == old).for_each(|label| *label = new);
        }
    }
    (0..width * height).filter(|&at| labels[at] == at && is_floor(at % width, at / width)).count()
}

#[test]
fn a_wall_takes_the_roomier_side_and_keeps_its_door() {
    let (wall, door): (Line, Line) = (&[(12.0, 20.0), (12.0, 25.0)], &[(12.0, 22.0), (12.0, 23.0)]);
    assert_eq!(rows((7, 5), (10.0, 20.0), [&[wall], &[], &[]]), ["..#...."; 5]);
    assert_eq!(
        rows((7, 5), (10.0, 20.0), [&[wall], &[], &[door]]),
        ["..#....", "..#....", ".......", "..#....", "..#...."]
    );
}

#[test]
fn corridors_side_by_side_get_a_row_for_their_wall() {
    assert_eq!(rows((4, 2), (0.0, 0.0), [&[&[(0.0, 1.0), (3.0, 1.0)]], &[], &[]]), ["....", "###.", "...."]);
}

#[test]
fn a_pillar_is_solid_and_so_is_the_rock_around_a_dungeon() {
    let square = |low: f64, high: f64| [(low, low), (high, low), (high, high), (low, high), (low, low)];
    assert_eq!(
        rows((5, 5), (0.0, 0.0), [&[&square(1.0, 4.0)], &[&square(2.0, 3.0)], &[]]),
        ["#####", "#...#", "#.#.#", "#...#", "#####"]
    );
}

#[test]
fn a_house_keeps_its_shape_and_its_pillar() {
    let house: Line = &[(2.0, 3.0), (2.0, 1.0), (7.0, 1.0), (7.0, 4.0), (2.0, 4.0)];
    let pillar: Line = &[(4.0, 2.0), (5.0, 2.0), (5.0, 3.0), (4.0, 3.0), (4.0, 2.0)];
    let rows = rows((11, 8), (0.0, -2.0), [&[house, pillar], &[], &[&[(2.0, 3.0), (2.0, 4.0)]]]);
    let inside = |row: &String| row[2..7].to_owned();
    assert!(
        rows.iter().map(inside).collect::<Vec<_>>().windows(3).any(|it| it == [".....", "..#..", "....."]),
        "{rows:#?}"
    );
}

#[test]
fn a_window_is_kept_apart_from_a_door() {
    let wall: Line = &[(2.0, 0.0), (2.0, 3.0)];
    let window = file((6, 3), (0.0, 0.0), [&[wall], &[], &[&[(2.0, 1.0), (2.0, 2.0)]]]).replace("true", "false");
    assert_eq!(import(&window).map().unwrap(), ["..#...", "..W...", "..#..."]);
}

#[test]
fn bad_maps_are_refused() {
    let refusal = |text: &str| Import::default().add_bytes(text.as_bytes(), "test").unwrap_err().kind();
    let sized = |size| file(size, (0.0, 0.0), [&[]; 3]);
    assert_eq!([refusal(&sized((129, 5))), refusal(&sized((0, 5)))], [ErrorKind::PastLimit, ErrorKind::Invalid]);
    assert_eq!(refusal(sized((5, 5)).trim_end_matches('}')), ErrorKind::Syntax);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn what_was_joined_stays_joined_and_what_was_parted_stays_parted(density in 1u8..6, lots in prop::collection::vec(0u8..10, 96)) {
        let (width, height) = (8, 6);
        let is_parted = |x: usize, y: usize, axis: usize| lots[2 * (y * width + x) + axis] < density;
        let mut walls = vec![vec![(0.0, 0.0), (8.0, 0.0), (8.0, 6.0), (0.0, 6.0), (0.0, 0.0)]];
        for (x, y, axis) in (0..width * height).flat_map(|at| [0, 1].map(|axis| (at % width, at / width, axis))) {
            let corner = (x as f64 + 1.0, y as f64 + 1.0);
            walls.extend(is_parted(x, y, axis).then(|| vec![(corner.0 - axis as f64, corner.1 - (1 - axis) as f64), corner]));
        }
        let rows = rows((width, height), (0.0, 0.0), [&Vec::from_iter(walls.iter().map(Vec::as_slice)), &[], &[]]);
        let built = regions(rows[0].len(), rows.len(), |x, y| rows[y].as_bytes()[x] == b'.', |_, _, _| true);
        prop_assert_eq!(built, regions(width, height, |_, _| true, |x, y, axis| !is_parted(x, y, axis)), "{:#?}", rows);
    }

    #[test]
    fn any_lines_give_a_map_or_an_error(ends in prop::collection::vec(prop_oneof![-3.0..12.0, Just(0.5), Just(1e300), Just(-1e300)], 24)) {
        let lines: Vec<_> = ends.chunks(4).map(|it| [(it[0], it[1]), (it[2], it[3])]).collect();
        let lines: Vec<Line> = lines.iter().map(|line| &line[..]).collect();
        let mut import = Import::default();
        if import.add_bytes(file((9, 7), (ends[0], 0.0), [&lines[..3], &lines[3..4], &lines[4..]]).as_bytes(), "test").is_ok() {
            prop_assert!(import.map().unwrap().join("\n").parse::<beleaguer_state::Map>().is_ok());
        }
    }
}
