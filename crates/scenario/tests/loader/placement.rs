use beleaguer_state::Square;
use beleaguer_state::setup::Setup;

use crate::support::{fight, load, setup, warnings};

fn squares(setup: &Setup, side: usize) -> Vec<(u8, u8)> {
    setup.sides[side].units.iter().map(|unit| (unit.at.column, unit.at.row)).collect()
}

#[test]
fn at_takes_marks_squares_and_lists_of_them() {
    let map = "map = ['a.a..', '.b...']";
    assert_eq!(squares(&setup("bx", map, "{ at = 'a' }"), 0), [(0, 0), (2, 0)]);
    assert_eq!(squares(&setup("bx", map, "{ at = [3, 1] }"), 0), [(3, 1)]);
    assert_eq!(squares(&setup("bx", map, "{ at = [[3, 1], 'B'], count = 2 }"), 0), [(3, 1), (1, 1)]);
}

#[test]
fn a_large_units_mark_is_its_top_left_square() {
    for map in ["map = ['.o...', '.....']", "map = ['.oo..', '.oo..']"] {
        assert_eq!(squares(&setup("bx", map, "{ like = 'ogre', at = 'o' }"), 0), [(1, 0)]);
    }
}

#[test]
fn near_with_no_count_is_one_unit_for_each_place_that_it_lists() {
    let map = "map = ['p.p.p.q', '.......']";
    let named = "{ name = 'Ann', near = 'p' }, { name = 'Bo', near = 'p' }";
    assert_eq!(squares(&setup("bx", map, named), 0), [(0, 0), (2, 0)]);
    assert_eq!(squares(&setup("bx", map, "{ like = 'orc', near = ['p', 'q', [3, 1]] }"), 0), [(0, 0), (6, 0), (3, 1)]);
    assert!(!warnings("bx", map, named).contains("count"));
    assert!(warnings("bx", map, "{ like = 'orc', near = 'p' }").contains("count"));

    let stored = fight("bx", map, "{ like = 'orc', near = 'p' }");
    let as_first_released = beleaguer_scenario::Scenario::parse_first_release(&stored, "stored").unwrap();
    assert_eq!(squares(as_first_released.encounter().setup(), 0), [(0, 0), (2, 0), (4, 0)]);
}

#[test]
fn near_gathers_a_count_on_its_own_side_of_a_wall() {
    let setup = setup("bx", "map = ['..g#...', '...#...', '.......']", "{ near = 'g', count = 5 }");
    let gathered = squares(&setup, 0);
    assert_eq!((gathered.len(), gathered[0]), (5, (2, 0)));
    assert!(gathered.iter().all(|&(column, _)| column < 3), "{gathered:?}");
}

#[test]
fn sides_start_at_their_own_ends() {
    let side = "[[side]]\nunit = [{ count = 3 }, { like = 'ogre' }, { mount = 'horse' }]\n";
    let scenario = load(&format!("rules = 'bx'\n{}", side.repeat(4)));
    let setup = scenario.encounter().setup();
    let (width, height) = (setup.map.width(), setup.map.height());
    assert!(squares(setup, 0).iter().all(|&(column, _)| column < width / 4));
    assert!(squares(setup, 1).iter().all(|&(column, _)| column >= width * 2 / 3));
    assert!(squares(setup, 2).iter().all(|&(_, row)| row < height / 4));
    assert!(squares(setup, 3).iter().all(|&(_, row)| row >= height * 2 / 3));
}

#[test]
fn the_ends_are_on_ground_that_joins_them() {
    let setup = setup("bx", "map = '.#....#.'", "{}");
    assert_eq!((squares(&setup, 0), squares(&setup, 1)), (vec![(2, 0)], vec![(5, 0)]));
}

#[test]
fn a_creature_that_only_swims_starts_in_water() {
    assert_eq!(setup("bx", "map = '...~...'", "'bull shark'").sides[0].units[0].at, Square::new(3, 0));
}

#[test]
fn the_open_room_grows_to_hold_the_largest_fight() {
    assert_eq!(setup("bx", "", "{}").map.width(), 12);
    assert_eq!(setup("bx", "", "{ count = 127, squares = 3 }").sides[0].units.len(), 127);
}

#[test]
fn an_unused_mark_draws_a_warning() {
    assert!(warnings("bx", "map = '''\n....\n.x..\n'''", "{}").contains("line 4: no unit starts at the mark `x`"));
}
