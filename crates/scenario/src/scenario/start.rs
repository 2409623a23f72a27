//! `at`, `near` and `count`: how many units an entry has, and where they start.

use beleaguer_state::Square;
use beleaguer_state::setup::limits;

use super::ground::Ground;
use beleaguer_input::{ErrorKind, Result};
use beleaguer_input::{Node, Table, Value};

#[derive(Clone, Copy)]
pub enum Start {
    At(Square),
    Near(Square),
    OwnEnd,
}

/// A mark, or a square.
struct Spot {
    squares: Vec<Square>,
    /// The entries that have named it before.
    earlier_uses: usize,
}

/// Where each of an entry's units starts. For `near` with no `count`, also the number of squares that it names.
pub fn read(table: &Table, size: u8, ground: Option<&Ground>) -> Result<(Vec<Start>, Option<usize>)> {
    let count = table.read("count", |count| count.integer(0..=limits::UNITS as u8))?.map(usize::from);
    let Some((key, node)) = table.one_of(&["at", "near"])? else {
        return Ok((vec![Start::OwnEnd; count.unwrap_or(1)], None));
    };
    let spots = spots(node, size, ground)?;
    let squares = spots.iter().flat_map(|spot| spot.squares.iter().copied());
    let places = squares.clone().count();
    match (key, count) {
        ("near", Some(count)) => Ok((squares.cycle().take(count).map(Start::Near).collect(), None)),
        ("near", None) => {
            let next_square = |spot: &Spot| spot.squares[spot.earlier_uses % spot.squares.len()];
            Ok((spots.iter().map(next_square).map(Start::Near).collect(), Some(places)))
        }
        (_, Some(count)) if count != places => {
            let cause = format!(
                "`count` is {count}, but `at` gives {places}: leave out `count` for one unit on each square, \
                 or write `near` for `at` to gather {count} there"
            );
            Err(node.place.error(ErrorKind::Ambiguous, cause))
        }
        _ => Ok((squares.map(Start::At).collect(), None)),
    }
}

fn spots(node: &Node, size: u8, ground: Option<&Ground>) -> Result<Vec<Spot>> {
    let spot = |place: &Node| match (&place.value, place.items()) {
        (Value::Text(_), _) => {
            let ground = ground.ok_or_else(|| place.place.invalid("a mark needs a `map` to be on"))?;
            let (marked, earlier_uses) = ground.marked(place)?;
            Ok(Spot { squares: corners(marked, size), earlier_uses })
        }
        (_, [column, row]) => {
            let last = limits::MAP_SIDE as u8 - 1;
            let square = Square::new(column.integer(0..=last)?, row.integer(0..=last)?);
            Ok(Spot { squares: vec![square], earlier_uses: 0 })
        }
        _ => Err(place.expected("a mark such as \"a\", [column, row], or a list of those")),
    };
    match node.items().first().map(|first| &first.value) {
        Some(Value::Text(_) | Value::List(_)) => node.each(spot),
        _ => Ok(vec![spot(node)?]),
    }
}

/// The top left squares among marks, which may also be drawn under the whole of a large unit.
fn corners(marked: &[Square], size: u8) -> Vec<Square> {
    let mut covered = std::collections::HashSet::new();
    let is_corner = |square: &Square| {
        let free = !covered.contains(square);
        covered.extend(square.footprint(size).filter(|_| free));
        free
    };
    marked.iter().copied().filter(is_corner).collect()
}
