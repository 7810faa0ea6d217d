//! The positions to answer: the one on the command line, or one for each line of a file.

use bouton_connect_k::{Game, Position};
use serde::Serialize;

use crate::failure::Failure;
use crate::runner::{Answer, Runner};

/// What a spreadsheet's header calls the column of moves.
const HEADERS: [&str; 6] = ["moves", "move", "position", "sequence", "game", "opening"];

/// A position, and the text that gave it.
#[derive(Serialize)]
pub struct Asked {
    pub moves: String,
    #[serde(skip)]
    pub position: Position,
}

#[derive(Debug, thiserror::Error)]
enum BadLine {
    #[error(transparent)]
    Position(#[from] bouton_connect_k::Error),
    #[error("{0}; if this line is a title, start it with #")]
    MaybeTitle(bouton_connect_k::Error),
    #[error("the first field is empty (write - for the empty board)")]
    NoMoves,
    #[error("only the first field of a line is read, so write the moves without separators")]
    SeparatedMoves,
}

pub fn answer<A: Answer>(
    runner: &mut Runner,
    game: &Game,
    moves: Option<String>,
    mut answer: impl FnMut(Asked) -> A,
) -> Result<(), Failure> {
    match (runner.options.file.clone(), moves) {
        (Some(_), Some(_)) => Err(Failure::Usage("give MOVES or --file, not both".to_owned())),
        (Some(path), None) => {
            let is_header = |line: &str| {
                let word = first_word(line);
                HEADERS.contains(&word.to_lowercase().as_str()) && game.parse(word).is_err()
            };
            runner
                .answer_lines_below(&path, is_header, |line| read_line(game, line).map(&mut answer))
        }
        (None, moves) => runner.answer_one(ask(game, moves.as_deref().unwrap_or("-")).map(answer)),
    }
}

fn ask(game: &Game, text: &str) -> Result<Asked, bouton_connect_k::Error> {
    Ok(Asked { moves: text.to_owned(), position: game.parse(text)? })
}

fn read_line(game: &Game, line: &str) -> Result<Asked, BadLine> {
    let word = first_word(line);
    let fields = || line.split([',', ';']).map(str::trim);
    if word.is_empty() {
        return Err(BadLine::NoMoves);
    }
    if fields().count() > 2 && fields().all(|field| field.len() == 1 && field != "-") {
        return Err(BadLine::SeparatedMoves);
    }
    let is_prose = word.len() > 1 && word.chars().all(char::is_alphabetic);
    ask(game, word).map_err(if is_prose { BadLine::MaybeTitle } else { BadLine::Position })
}

/// The first word, or the first field of a spreadsheet's row without its quotes.
fn first_word(line: &str) -> &str {
    let ends_word = |sign: char| sign.is_whitespace() || ",;|".contains(sign);
    line.split(ends_word).next().unwrap_or("").trim_matches('"')
}
