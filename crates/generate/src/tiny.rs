//! A scuffle's text.

use crate::{Lots, RULE_SETS};

pub(crate) fn text(lots: &mut Lots) -> String {
    let rules = lots.pick(&RULE_SETS[..4]);
    let units = lots.pick(&[2, 2, 3, 3, 4]);
    let (width, height) = if lots.one_in(2) { (lots.among(units..=units + 2), 1) } else { (lots.among(2..=3), 2) };
    let mut squares = vec!['.'; width * height];
    let mut free: Vec<_> = (0..squares.len()).collect();
    let mut sides = [String::new(), String::new()];
    for number in 0..units {
        let place = free.swap_remove(lots.among(0..=free.len() - 1));
        // A lone unit is a match for those that outnumber it.
        let hp = lots.among(2..=4) * if number == 0 { units.min(3) } else { 5 - units.max(3) };
        let at = [place % width, place / width];
        sides[usize::from(number > 0)] +=
            &format!("  {{ name = 'unit {number}', at = {at:?}, hp = {hp}, {} }},\n", unit(lots));
    }
    for place in free {
        squares[place] = lots.pick(&['.', '.', '.', ':', 'X', '1']);
    }
    let map: Vec<_> = squares.chunks(width).map(String::from_iter).collect();
    let [west, east] = sides;
    format!(
        "format = 1\nrules = '{rules}'\nmax_rounds = {}\nmap = {map:?}\n\n\
         [[side]]\nname = 'west'\nunit = [\n{west}]\n\n[[side]]\nname = 'east'\nunit = [\n{east}]\n",
        lots.among(3..=6)
    )
}

fn unit(lots: &mut Lots) -> String {
    let (kind, natural) =
        lots.pick(&[("class = 'fighter'", false), ("class = 'thief'", false), ("mind = 'animal'", true)]);
    let (level, aac, strength) = (lots.among(1..=4), lots.among(11..=19), lots.among(9..=16));
    let damage = lots.pick(&["1d4", "1d4", "1d6", "2", "3"]);
    format!(
        "{kind}, level = {level}, aac = {aac}, str = {strength}, \
         attacks = [{{ name = 'weapon', damage = '{damage}', natural = {natural} }}]"
    )
}
