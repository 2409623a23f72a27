//! The fight in `hall.toml`, hard-coded: one map, one rule, one policy, no agents, no events.
//! It is the yardstick for the engine, which does the same work through its general interface.

const MAP: [&str; 12] = [
    "####################",
    "#..................#",
    "#..................#",
    "#.....#......#.....#",
    "#..................#",
    "#..................#",
    "#..................#",
    "#..................#",
    "#.....#......#.....#",
    "#..................#",
    "#..................#",
    "####################",
];
const GUARDS: usize = 4;
const UNITS: usize = 16;
const SPEED: usize = 4;

/// One bit per square, one word per row.
type Squares = [u32; 12];

struct Profile {
    needs: u32,
    die: u32,
    bonus: i32,
}
const PROFILES: [Profile; 2] = [Profile { needs: 11, die: 8, bonus: 1 }, Profile { needs: 15, die: 6, bonus: 0 }];

struct Dice(u64);
impl Dice {
    fn roll(&mut self, sides: u32) -> u32 {
        self.0 = self.0.wrapping_add(0xa076_1d64_78bd_642f);
        let product = u128::from(self.0) * u128::from(self.0 ^ 0xe703_7ed1_a0b4_28db);
        let bits = ((product >> 64) as u64 ^ product as u64) >> 32;
        ((bits * u64::from(sides)) >> 32) as u32 + 1
    }
}

/// The squares and their eight neighbours.
fn around(squares: &Squares) -> Squares {
    let wide = squares.map(|row| row | row << 1 | row >> 1);
    let mut out = [0; 12];
    for y in 1..11 {
        out[y] = wide[y - 1] | wide[y] | wide[y + 1];
    }
    out
}

fn both(a: &Squares, b: &Squares) -> Squares {
    std::array::from_fn(|y| a[y] & b[y])
}

fn first(squares: &Squares) -> Option<(usize, usize)> {
    let y = squares.iter().position(|&row| row != 0)?;
    Some((squares[y].trailing_zeros() as usize, y))
}

fn only((x, y): (usize, usize)) -> Squares {
    let mut squares = [0; 12];
    squares[y] = 1 << x;
    squares
}

#[derive(Clone, Copy)]
struct Fight {
    at: [(usize, usize); UNITS],
    hp: [i32; UNITS],
    held: [Squares; 2],
    alive: [u32; 2],
}

impl Fight {
    fn new() -> Self {
        let mut fight = Fight { at: [(0, 0); UNITS], hp: [4; UNITS], held: [[0; 12]; 2], alive: [0x000f, 0xfff0] };
        for unit in 0..UNITS {
            let side = usize::from(unit >= GUARDS);
            let (x, y) = if side == 0 { (2, 4 + unit) } else { (16 + (unit - 4) / 6, 3 + (unit - 4) % 6) };
            fight.at[unit] = (x, y);
            fight.held[side][y] |= 1 << x;
        }
        fight.hp[..GUARDS].fill(10);
        fight
    }

    /// Walks a shortest path toward the nearest free square beside a foe; a foe's reach ends the walk.
    fn close_in(&mut self, unit: usize, side: usize, floor: &Squares) {
        let (x, y) = self.at[unit];
        let foes = &self.held[1 - side];
        if (foes[y - 1] | foes[y] | foes[y + 1]) >> (x - 1) & 7 != 0 {
            return;
        }
        let open: Squares = std::array::from_fn(|r| floor[r] & !foes[r]);
        let free: Squares = std::array::from_fn(|r| open[r] & !self.held[side][r]);
        let zone = around(foes);
        let clear: Squares = std::array::from_fn(|r| open[r] & !zone[r]);
        let mut reach = only((x, y));
        for _ in 1..SPEED {
            reach = both(&around(&reach), &clear);
        }
        let stops = both(&around(&reach), &free);
        let mut wave = both(&zone, &free);
        let to = loop {
            if let Some(square) = first(&both(&wave, &stops)) {
                break square;
            }
            let next = both(&around(&wave), &clear);
            let wider: Squares = std::array::from_fn(|r| wave[r] | next[r]);
            if wider == wave {
                return;
            }
            wave = wider;
        };
        self.held[side][y] ^= 1 << x;
        self.held[side][to.1] ^= 1 << to.0;
        self.at[unit] = to;
    }

    /// Attacks the weakest adjacent foe; says whether there was one.
    fn strike(&mut self, unit: usize, side: usize, dice: &mut Dice) -> bool {
        let (x, y) = self.at[unit];
        let beside = |&foe: &usize| self.at[foe].0.abs_diff(x) <= 1 && self.at[foe].1.abs_diff(y) <= 1;
        let Some(foe) = members(self.alive[1 - side]).filter(beside).min_by_key(|&foe| self.hp[foe]) else {
            return false;
        };
        let profile = &PROFILES[side];
        if dice.roll(20) >= profile.needs {
            self.hp[foe] -= dice.roll(profile.die) as i32 + profile.bonus;
            if self.hp[foe] <= 0 {
                self.alive[1 - side] ^= 1 << foe;
                self.held[1 - side][self.at[foe].1] ^= 1 << self.at[foe].0;
            }
        }
        true
    }
}

fn members(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let unit = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(unit)
    })
}

/// Plays so many fights, and gives the share that the guards win, and the mean rounds and attacks.
pub fn play(fights: u32) -> [f64; 3] {
    let floor: Squares = MAP.map(|row| row.bytes().rev().fold(0, |bits, c| bits << 1 | u32::from(c == b'.')));
    let (start, mut dice) = (Fight::new(), Dice(1));
    let (mut wins, mut attacks, mut rounds) = (0u64, 0u64, 0u64);
    for _ in 0..fights {
        let mut fight = start;
        while fight.alive[0] != 0 && fight.alive[1] != 0 {
            rounds += 1;
            let winner = dice.roll(2) as usize - 1;
            for side in [winner, 1 - winner] {
                for unit in members(fight.alive[side]) {
                    fight.close_in(unit, side, &floor);
                }
                for unit in members(fight.alive[side]) {
                    attacks += u64::from(fight.strike(unit, side, &mut dice));
                }
            }
        }
        wins += u64::from(fight.alive[0] != 0);
    }
    let per_fight = |total: u64| total as f64 / f64::from(fights);
    [wins, rounds, attacks].map(per_fight)
}
