//! A skirmish's map.

use std::fmt;

use crate::Lots;

pub(crate) struct Ground {
    rows: Vec<Vec<char>>,
    /// The column and row that each side gathers near.
    pub camps: [[usize; 2]; 2],
}

impl Ground {
    pub fn new(lots: &mut Lots, has_exit: bool) -> Self {
        let (width, height) = (lots.among(8..=22), lots.among(5..=11));
        let inset = if has_exit { width / 2 - 2 } else { lots.among(0..=width / 2 - 2) };
        let camps =
            [inset, width - 1 - lots.among(0..=width / 2 - 2)].map(|column| [column, lots.among(1..=height - 2)]);
        let mut ground = Self { rows: vec![vec!['.'; width]; height], camps };
        for _ in 0..lots.among(0..=5) {
            let terrain = lots.pick(&['#', '#', ',', '~', ':', 'T', 'X', '1', '1']);
            let largest = if matches!(terrain, '#' | 'T' | 'X') { 2 } else { 4 };
            let corner = [lots.among(0..=width - 1), lots.among(0..=height - 1)];
            ground.fill(corner, [lots.among(1..=largest), lots.among(1..=largest)], terrain);
        }
        let (middle, gap) = (camps[0][0].midpoint(camps[1][0]), [lots.among(1..=height - 3), lots.among(1..=3)]);
        match lots.among(0..=7) {
            0 => ground.divide(middle, '#', gap),
            1 => ground.divide(middle, 'X', gap),
            2 => {
                ground.fill([middle, 0], [width, height], '2');
                ground.fill([middle, gap[0]], [1, 2], '1');
            }
            _ => {}
        }
        if has_exit {
            ground.fill([0, gap[0]], [1, 2], 'E');
        }
        ground
    }

    fn fill(&mut self, [column, row]: [usize; 2], [width, height]: [usize; 2], terrain: char) {
        for squares in self.rows.iter_mut().skip(row).take(height) {
            squares.iter_mut().skip(column).take(width).for_each(|square| *square = terrain);
        }
    }

    /// A wall with a doorway, or a chasm with a bridge.
    fn divide(&mut self, column: usize, terrain: char, [row, breadth]: [usize; 2]) {
        self.fill([column, 0], [1, usize::MAX], terrain);
        self.fill([column - 1, row], [3, breadth], '.');
    }
}

impl fmt::Display for Ground {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows.iter().try_for_each(|row| writeln!(f, "{}", String::from_iter(row)))
    }
}
