//! Games, moves and their errors.

use bouton_sudoku::{Cell, Error, Game, Move, Position};

use crate::{EASY, JIGSAW};

fn message<T: std::fmt::Debug>(result: Result<T, Error>) -> String {
    result.unwrap_err().to_string()
}

#[test]
fn sizes_have_their_usual_boxes() {
    let shapes =
        [4, 6, 8, 9, 12, 22, 25].map(|size| Game::of_size(size).unwrap().box_shape().unwrap());
    assert_eq!(shapes, [(2, 2), (2, 3), (2, 4), (3, 3), (3, 4), (2, 11), (5, 5)]);
    assert_eq!(Game::of_size(9), Ok(Game::classic()));
    assert_eq!(Game::of_size(7), Err(Error::NoBoxes(7)));
    for (rows, columns) in [(0, 9), (1, 3), (2, 13), (usize::MAX, 2)] {
        assert!(matches!(Game::new(rows, columns), Err(Error::Size(_))));
    }
}

#[test]
fn a_clash_names_both_cells() {
    let clash = |game: Game, at: usize| {
        let mut digits = [0; 81];
        (digits[0], digits[at]) = (7, 7);
        message(game.check(&Position::from_digits(&digits).unwrap()))
    };
    assert_eq!(clash(Game::classic(), 8), "r1c1 and r1c9 both hold 7, and share a row");
    assert_eq!(clash(Game::classic(), 72), "r1c1 and r9c1 both hold 7, and share a column");
    assert_eq!(clash(Game::classic(), 20), "r1c1 and r3c3 both hold 7, and share a box");
    let diagonal = Game::classic().with_diagonals().unwrap();
    assert_eq!(clash(diagonal, 80), "r1c1 and r9c9 both hold 7, and share a region");
}

#[test]
fn regions_are_checked() {
    let numbered = "10 10 10 2\n3 10 2 2\n3 3 4 2\n3 4 4 4";
    assert_eq!(Game::jigsaw(numbered), Game::jigsaw("aaabcabbccdbcddd"));
    let uneven = Game::jigsaw(&JIGSAW.replacen('b', "a", 1));
    assert_eq!(message(uneven), "region \"a\" has 7 cells, but each needs 6");
    assert_eq!(Game::jigsaw("aabb"), Err(Error::CellCount(4)));

    let with = |cells: &[(u8, u8)]| {
        Game::classic().with_region(cells.iter().map(|&(r, c)| Cell::new(r, c)))
    };
    assert_eq!(message(with(&[(0, 0), (9, 0)])), "r10c1 is outside the 9x9 grid");
    assert_eq!(with(&[(0, 0), (0, 0)]), Err(Error::Region(9)));
    assert_eq!(with(&[(0, 0)]), Err(Error::Region(9)));
    let pair =
        |game: Game, k: u8| game.with_region([Cell::new(k % 9, k / 9 % 6), Cell::new(k / 54, 8)]);
    assert_eq!((0..=255).try_fold(Game::classic(), pair), Err(Error::TooManyRegions));
}

#[test]
fn play_accepts_exactly_the_moves() {
    let game = Game::classic();
    let position = game.parse(EASY).unwrap();
    assert_eq!(game.candidates(&position, Cell::new(0, 2)).iter().collect::<Vec<_>>(), [1, 2, 4]);
    let position = position.with_marks(Cell::new(0, 2), [2, 3].into_iter().collect()).unwrap();
    let moves = game.moves(&position);
    assert_eq!(
        moves[..2].iter().map(|mv| (mv.cell.column(), mv.digit)).collect::<Vec<_>>(),
        [(2, 2), (3, 2)]
    );
    for cell in position.cells().chain([Cell::new(255, 255)]) {
        for mv in [0, 1, 2, 3, 9, 10, 255].map(|digit| Move { cell, digit }) {
            let played = game.play(&position, mv).map(|next| next.digit(cell));
            assert_eq!(played.ok(), moves.contains(&mv).then_some(Some(mv.digit)));
        }
    }
    assert!(Game::new(2, 2).unwrap().moves(&position).is_empty());
}
