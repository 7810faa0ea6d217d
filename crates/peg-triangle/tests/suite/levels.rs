//! Positions from seeds.

use bouton_peg_triangle::{Budget, Game, LevelStyle, Position, Solver};

use crate::common::{game, replayed};

fn level(game: &Game, pegs: u32, style: LevelStyle, seed: u64) -> Option<Position> {
    let level = Solver::new(game).level(pegs, style, seed, &Budget::new()).unwrap()?;
    replayed(game, level.start(), &level);
    assert_eq!(level.start().peg_count(), pegs);
    assert!(style == LevelStyle::Free || level.start().has_mirror_axis());
    Some(level.start().clone())
}

#[test]
fn there_is_a_level_exactly_where_the_census_has_one() {
    for game in (1..=6).map(|side| game(side, None)) {
        let rows = game.census(&Budget::new()).unwrap();
        for pegs in 0..=game.hole_count() + 1 {
            let row = rows.iter().find(|row| row.pegs == pegs);
            assert_eq!(level(&game, pegs, LevelStyle::Free, 1).is_some(), row.is_some());
            let is_symmetric = row.is_some_and(|row| row.mirror_classes > 0);
            assert_eq!(
                level(&game, pegs, LevelStyle::Symmetric, 1).is_some(),
                is_symmetric,
                "{game:?} {pegs}"
            );
        }
    }
}

#[test]
fn levels_are_made_for_a_finish_and_on_large_boards() {
    for (side, finish, pegs) in [(6, Some(2), 12), (8, Some(36), 20), (9, None, 40), (40, None, 12)]
    {
        for style in [LevelStyle::Free, LevelStyle::Symmetric] {
            assert!(level(&game(side, finish), pegs, style, 2).is_some(), "{side} {style:?}");
        }
    }
    assert!(level(&game(60, None), 1800, LevelStyle::Free, 2).is_some());
}

#[test]
fn a_seed_fixes_the_level() {
    let made =
        |pegs, style, seed| format!("{:?}", level(&game(6, None), pegs, style, seed).unwrap());
    assert_eq!(
        [
            made(7, LevelStyle::Free, 1),
            made(7, LevelStyle::Free, 2),
            made(9, LevelStyle::Symmetric, 1)
        ],
        [
            "T(6) {7, 8, 12, 14, 15, 20, 21}",
            "T(6) {10, 12, 13, 14, 15, 18, 20}",
            "T(6) {8, 9, 11, 12, 13, 14, 15, 18, 19}"
        ]
    );
}
