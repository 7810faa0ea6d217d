//! [`Game`] as the core's searches see it.

use bouton_core::impartial::{Impartial, Nimber, Outcome};
use bouton_core::{Budget, Meter, MoveList, Rules};

use crate::game::Kind;
use crate::tables::Tables;
use crate::{Game, Move, Play, Position, moore, wythoff};

/// How far the tables go that a [`Game`] builds for itself, unless it finds a period.
const SHORT_TABLE_HEAPS: u64 = 4096;

impl Rules for Game {
    type Position = Position;
    type Move = Move;
    type Key = Vec<u64>;

    /// A list has to hold all the moves: for large heaps use [`Game::moves`].
    fn moves(&self, position: &Position) -> MoveList<Move> {
        Game::moves(self, position).collect()
    }

    fn play_unchecked(&self, position: &Position, mv: &Move) -> Position {
        position.after(mv)
    }

    fn key(&self, position: &Position) -> Vec<u64> {
        position.0.clone()
    }

    fn decode(&self, key: &Vec<u64>) -> Option<Position> {
        self.position(key.clone()).ok()
    }

    /// The heaps in rising order, without empty ones except in Wythoff's game.
    fn search_key(&self, position: &Position) -> Vec<u64> {
        let mut heaps = position.0.clone();
        heaps.retain(|&heap| heap > 0 || matches!(self.kind, Kind::Wythoff));
        heaps.sort_unstable();
        heaps
    }
}

impl Impartial for Game {
    fn split(&self, position: &Position, mut part: impl FnMut(Position)) {
        match self.kind {
            Kind::Take(_) | Kind::Tabled(_) => {
                position.0.iter().for_each(|&heap| part(Position(vec![heap])));
            }
            Kind::Moore(_) | Kind::Wythoff => part(position.clone()),
        }
    }

    fn known_grundy(&self, part: &Position) -> Option<Nimber> {
        let value = match (&self.kind, part.heaps()) {
            (Kind::Take(_) | Kind::Tabled(_), heaps) => {
                self.short_tables(Play::Normal).total(heaps)?.value
            }
            (Kind::Moore(most), heaps) => moore::known_value(heaps, *most)?,
            (Kind::Wythoff, &[0, heap] | &[heap, 0]) => heap,
            (Kind::Wythoff, &[a, b]) => wythoff::is_lost([a, b], Play::Normal).then_some(0)?,
            (Kind::Wythoff, _) => 0,
        };
        Some(Nimber::new(value))
    }

    fn known_misere_outcome(&self, position: &Position) -> Option<Outcome> {
        self.short_tables(Play::Misere).is_lost(position.heaps()).map(Outcome::loss_if)
    }

    fn size(&self, position: &Position) -> u64 {
        let sum = |count: &dyn Fn(u64) -> u64| {
            position.0.iter().map(|&heap| count(heap)).fold(0, u64::saturating_add)
        };
        match &self.kind {
            Kind::Take(most) => sum(&|heap| heap.min(*most)),
            Kind::Tabled(rule) => sum(&|heap| rule.move_count(heap)),
            Kind::Moore(most) => moore::move_weight(position.heaps(), *most),
            Kind::Wythoff => sum(&|heap| heap.saturating_mul(2)),
        }
    }
}

impl Game {
    fn short_tables(&self, play: Play) -> &Tables {
        self.short_tables[play as usize].get_or_init(|| {
            let mut tables = Tables::new(self.kind.clone(), play);
            // Tables that a budget cuts short are right as far as they go.
            tables.prepare(SHORT_TABLE_HEAPS, &Meter::start(&Budget::new())).ok();
            tables
        })
    }
}
