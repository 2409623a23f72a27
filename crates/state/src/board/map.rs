use std::fmt;
use std::str::FromStr;

use super::{Direction, Square};
use crate::setup::limits;

/// What a square is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[non_exhaustive]
pub enum Terrain {
    /// `.`
    Floor,
    /// `#`: blocks steps and sight.
    Wall,
    /// `,`: a step into it costs double.
    Rough,
    /// `~`: a step into it costs a non-swimmer double.
    Water,
    /// `:`
    Sand,
    /// `T`: blocks steps.
    Table,
    /// `X`: a unit that falls in is out.
    Chasm,
    /// `E`: a side whose goal is to escape leaves by it.
    Exit,
    /// `1` to `9`: floor raised by 5 feet times the digit.
    Raised(u8),
    /// `W`: a wall that lets sight, missiles and spells through.
    Window,
}

impl Terrain {
    /// The terrain that a map's character stands for. A lower-case letter is floor with a mark on it.
    pub const fn from_symbol(symbol: char) -> Option<Self> {
        Some(match symbol {
            '.' | 'a'..='z' => Self::Floor,
            '#' => Self::Wall,
            'W' => Self::Window,
            ',' => Self::Rough,
            '~' => Self::Water,
            ':' => Self::Sand,
            'T' => Self::Table,
            'X' => Self::Chasm,
            'E' => Self::Exit,
            '1'..='9' => Self::Raised(symbol as u8 - b'0'),
            _ => return None,
        })
    }

    /// Its character on a map.
    pub const fn symbol(self) -> char {
        match self {
            Self::Floor => '.',
            Self::Wall => '#',
            Self::Window => 'W',
            Self::Rough => ',',
            Self::Water => '~',
            Self::Sand => ':',
            Self::Table => 'T',
            Self::Chasm => 'X',
            Self::Exit => 'E',
            Self::Raised(height) => b'0'.wrapping_add(height) as char,
        }
    }

    /// Whether it stops flyers and blows too.
    #[inline]
    pub const fn is_solid(self) -> bool {
        matches!(self, Self::Wall | Self::Window)
    }

    /// Its height, in steps of 5 feet.
    #[inline]
    pub const fn height(self) -> u8 {
        if let Self::Raised(height) = self { height } else { 0 }
    }
}

/// A grid of terrain. Outside it is wall.
///
/// ```
/// use beleaguer_state::{Map, Square, Terrain};
///
/// let map: Map = "..#\n.~E".parse()?;
/// assert_eq!(map.terrain(Square::new(1, 1)), Terrain::Water);
/// assert_eq!(map.terrain(Square::new(3, 0)), Terrain::Wall);
/// # Ok::<(), beleaguer_state::MapError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Map {
    width: u8,
    height: u8,
    terrain: Vec<Terrain>,
}

/// Why rows of text are no map.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct MapError {
    /// The cause, in words for the user.
    pub message: String,
    /// The row at fault, from 0.
    pub row: usize,
}

impl Map {
    /// Squares from left to right.
    pub const fn width(&self) -> u8 {
        self.width
    }

    /// Squares from top to bottom.
    pub const fn height(&self) -> u8 {
        self.height
    }

    /// What is at a square.
    #[inline]
    pub fn terrain(&self, square: Square) -> Terrain {
        if self.contains(square) {
            self.terrain[usize::from(square.row) * usize::from(self.width) + usize::from(square.column)]
        } else {
            Terrain::Wall
        }
    }

    /// Whether the square is on the map.
    #[inline]
    pub const fn contains(&self, square: Square) -> bool {
        square.column < self.width && square.row < self.height
    }

    /// Every square, row by row.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |row| (0..width).map(move |column| Square::new(column, row)))
    }

    /// Whether a square is an exit, or else is open ground at the edge of a map that has none.
    pub fn is_way_out(&self, at: Square) -> bool {
        let is_exit = |square| self.terrain(square) == Terrain::Exit;
        let is_edge = at.column == 0 || at.row == 0 || at.column + 1 == self.width || at.row + 1 == self.height;
        is_exit(at) || is_edge && self.fits(at, 1, false) && !self.squares().any(is_exit)
    }

    /// Whether the terrain lets a unit of this size be here: no wall and, on foot, no table, chasm or ledge under it.
    pub fn fits(&self, at: Square, size: u8, flies: bool) -> bool {
        let ground = || at.footprint(size).map(|square| self.terrain(square));
        if flies {
            return ground().all(|terrain| !terrain.is_solid());
        }
        let top = self.top(at, size);
        ground().all(|terrain| {
            !terrain.is_solid() && !matches!(terrain, Terrain::Table | Terrain::Chasm) && top - terrain.height() <= 1
        })
    }

    /// The height of the highest square under a footprint.
    #[inline]
    pub(crate) fn top(&self, at: Square, size: u8) -> u8 {
        if size == 1 {
            return self.terrain(at).height();
        }
        let highest_in =
            |down| (0..size as i8).map(|right| self.terrain(at.offset(right, down)).height()).fold(0, u8::max);
        (0..size as i8).map(highest_in).fold(0, u8::max)
    }

    /// Whether a diagonal step would pass between two walls.
    pub(crate) fn pinched(&self, at: Square, size: u8, direction: Direction) -> bool {
        let (right, down) = direction.offset();
        let far = size as i8 - 1;
        let lead = |way: i8| if way > 0 { far + 1 } else { -1 };
        let trail = |way: i8| if way > 0 { 0 } else { far };
        let corners = [at.offset(lead(right), trail(down)), at.offset(trail(right), lead(down))];
        right != 0 && down != 0 && corners.iter().all(|&corner| self.terrain(corner).is_solid())
    }
}

impl FromStr for Map {
    type Err = MapError;

    /// Reads one row a line. Space around a row, and empty lines, are passed over.
    fn from_str(text: &str) -> Result<Self, MapError> {
        let rows = || text.lines().map(str::trim).filter(|row| !row.is_empty());
        let (width, height) = (rows().next().map_or(0, |row| row.chars().count()), rows().count());
        let fault = |row, message| Err(MapError { message, row });
        if height == 0 {
            return fault(0, "the map has no rows".to_owned());
        }
        if width.max(height) > limits::MAP_SIDE {
            return fault(0, format!("a map of {width} x {height} is past the limit of {0} x {0}", limits::MAP_SIDE));
        }
        let mut terrain = Vec::with_capacity(width * height);
        for (row, symbols) in rows().enumerate() {
            let length = symbols.chars().count();
            if length != width {
                return fault(row, format!("this row of the map has {length} squares, but the first has {width}"));
            }
            for symbol in symbols.chars() {
                let Some(square) = Terrain::from_symbol(symbol) else {
                    let known = ". # W , ~ : T X E, a digit from 1 to 9, or a lower-case mark";
                    return fault(row, format!("`{symbol}` is no terrain: use {known}"));
                };
                terrain.push(square);
            }
        }
        Ok(Self { width: width as u8, height: height as u8, terrain })
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.terrain.chunks(self.width.into()) {
            writeln!(f, "{}", row.iter().map(|terrain| terrain.symbol()).collect::<String>())?;
        }
        Ok(())
    }
}
