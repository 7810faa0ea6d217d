//! From the text of cells to a position.

use crate::cell::mask_of;
use crate::position::size_for;
use crate::{Cell, Error, Position};

/// Blanks that count only in a grid with digits but no `.` or `0`; elsewhere they are mistakes.
const RARE_BLANKS: [&str; 7] = ["_", "*", "-", "?", "x", "X", "·"];

/// The usual line of 81 digits and dots.
#[inline]
pub(super) fn classic_line(text: &[u8]) -> Option<Position> {
    let text: &[u8; 81] = text.try_into().ok()?;
    let (mut digits, mut largest) = ([0; 81], 0);
    for (digit, &byte) in digits.iter_mut().zip(text) {
        *digit = if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
        largest = largest.max(*digit);
    }
    (largest <= 9).then(|| Position::from_classic(digits))
}

pub(super) fn is_cell_character(c: char) -> bool {
    c.is_ascii_digit() || "._*-?·".contains(c)
}

/// Whether `word` can be a cell's pencil marks: two or more different digits.
pub(super) fn is_marks(word: &str) -> bool {
    let mask = word.bytes().fold(0, |mask, byte| mask | mask_of(byte.wrapping_sub(b'0')));
    word.len() > 1 && mask < 1 << 9 && mask.count_ones() as usize == word.len()
}

/// Whether `word` is a digit that a player entered: `u4` in SudoCue's files, `+4` in HoDoKu's.
pub(super) fn is_entry(word: &str) -> bool {
    matches!(word.as_bytes(), [b'u' | b'U' | b'+', b'1'..=b'9'])
}

/// The number in a cell, also as a spreadsheet may write it (`4.0`, `4E+00`).
pub(super) fn number(cell: &str) -> Option<usize> {
    let is_plain = cell.len() <= 2 && cell.bytes().all(|byte| byte.is_ascii_digit());
    let is_spelled_out = cell.ends_with(".0") || cell.ends_with(".00") || cell.contains("E+0");
    let value: f64 = (is_plain || is_spelled_out).then(|| cell.parse().ok())??;
    (value.fract() == 0.0 && (0.0..100.0).contains(&value)).then_some(value as usize)
}

/// The position whose cells, in reading order, have these texts.
pub(super) fn position(cells: &[String]) -> Result<Position, Error> {
    let size = size_for(cells.len())?;
    let any = |test: &dyn Fn(&str) -> bool| cells.iter().any(|cell| test(cell));
    let letter = |cell: &str| match cell.as_bytes() {
        [c] if c.is_ascii_alphabetic() && size > 9 => {
            Some(usize::from(c.to_ascii_lowercase() - b'a'))
        }
        _ => None,
    };
    let (has_dot, has_zero) = (any(&|cell| cell == "."), any(&|cell| number(cell) == Some(0)));
    // Large grids are also written with 0 to F, with letters alone, or with letters after 9.
    let is_hex = size == 16 && has_dot && has_zero && any(&|cell| letter(cell).is_some());
    let first_letter = if any(&|cell| number(cell).is_some_and(|n| n > 0)) { 10 } else { 1 };
    let has_rare_blanks = !has_dot && !has_zero && any(&|cell| !RARE_BLANKS.contains(&cell));
    let is_blank = |cell: &str| match cell {
        "" | "." => true,
        _ if number(cell) == Some(0) => !is_hex,
        _ => {
            has_rare_blanks && RARE_BLANKS.contains(&cell) && (size < 24 || letter(cell).is_none())
        }
    };
    // In a grid of pencil marks every cell is written out.
    let has_marks = size <= 9 && !any(&is_blank);
    // A player's marks follow from the player's entries, which may be wrong.
    let keeps_marks = !any(&is_entry);

    let mut position = Position::from_checked(&vec![0; cells.len()]);
    for (at, cell) in cells.iter().enumerate().filter(|(_, c)| !is_blank(c) && !is_entry(c)) {
        let fits = |digit: u8| usize::from(digit - b'0') <= size;
        if has_marks && is_marks(cell) && cell.bytes().all(fits) {
            if keeps_marks {
                position.set_marks(at, cell.bytes().map(|digit| mask_of(digit - b'0')).sum());
            }
            continue;
        }
        let digit = number(cell).or_else(|| Some(first_letter + letter(cell)?));
        match digit.map(|digit| digit + usize::from(is_hex)).filter(|&digit| digit <= size) {
            Some(digit) => position.set(at, digit as u8),
            None => {
                return Err(Error::Symbol { cell: Cell::at(at, size), text: excerpt(cell), size });
            }
        }
    }
    Ok(position)
}

/// The 9x9 position of 729 characters: for each cell, each digit in its place or a blank.
pub(super) fn candidate_line(text: &str) -> Option<Position> {
    let mut position = (text.len() == 729).then(|| Position::from_classic([0; 81]))?;
    for (at, cell) in text.as_bytes().chunks(9).enumerate() {
        let mut mask = 0;
        for (digit, &byte) in (1..).zip(cell).filter(|(_, byte)| !b".0".contains(byte)) {
            mask |= (byte == b'0' + digit).then(|| mask_of(digit))?;
        }
        match mask.count_ones() {
            1 => position.set(at, mask.trailing_zeros() as u8 + 1),
            _ => position.set_marks(at, mask),
        }
    }
    Some(position)
}

/// The start of `text`, short enough for a message.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
