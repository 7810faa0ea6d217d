//! A game's masks and tables, derived from its geometry.

use std::sync::OnceLock;

use bouton_core::MoveList;
use fearless_simd::Level;

use super::bits::Bits;
use super::rim::RimTable;
use crate::geometry::{Cell, DIRECTIONS};
use crate::{Game, Hole, Jump, Position, Symmetry};

/// A jump, as the indices of its bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Leap {
    pub from: u16,
    pub to: u16,
}

pub(crate) struct Board<const N: usize> {
    pub game: Game,
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    level: Level,
    pub all: Bits<N>,
    pub finishes: Bits<N>,
    /// The holes that have a neighbour in each direction.
    has_neighbour: [Bits<N>; 6],
    /// The holes that have both neighbours on each axis.
    pub middles: [Bits<N>; 3],
    pub corners: Bits<N>,
    /// The holes of the edge along each axis, without its corners.
    pub edges: [Bits<N>; 3],
    /// The holes two or more steps from every edge.
    pub inland: Bits<N>,
    pub types: [Bits<N>; 4],
    /// The holes that a peg of each parity type can jump over.
    pub prey: [Bits<N>; 4],
    /// The edge holes among those, which no other type can jump over.
    pub edge_prey: [Bits<N>; 4],
    /// The parity type of the finish, if one is chosen.
    pub last_type: Option<usize>,
    /// The holes of every parity type that has a finish.
    pub survivors: Bits<N>,
    cells: Vec<Cell>,
    /// For each bit, the holes that a peg there can jump over.
    pub hurdles: Vec<Bits<N>>,
    /// For each inland bit, the centres of the hexagons that share a hole with its own.
    pub overlapping: Vec<Bits<N>>,
    /// Built once a search has grown long enough to repay it.
    pub(super) rim_table: Option<RimTable>,
    /// For each symmetry and each byte of a set, the image of every value.
    images: [OnceLock<Vec<[Bits<N>; 256]>>; 6],
}

impl<const N: usize> Board<N> {
    pub fn new(game: Game) -> Self {
        let side = game.side();
        let holes =
            |is_member: &dyn Fn(Cell) -> bool| Bits::of(Cell::all(side).filter(|&c| is_member(c)));
        let has_neighbour = DIRECTIONS.map(|way| holes(&|cell| cell.step(way, 1).is_on(side)));
        let middles = [0, 1, 2].map(|axis| has_neighbour[axis] & has_neighbour[axis + 3]);
        let rim = holes(&|cell| cell.edges(side) == 1);
        let types =
            [0, 1, 2, 3].map(|parity_type| holes(&|cell| cell.parity_type() == parity_type));
        let prey = types.map(|jumpers| {
            let on_axis = |axis: usize| middles[axis] & jumpers.forward(axis);
            on_axis(0) | on_axis(1) | on_axis(2)
        });
        let last_type = game.finish().map(|finish| finish.cell().parity_type());

        let is_inland = |cell: Cell| cell.margins(side).iter().all(|&margin| margin >= 2);
        let mut cells = vec![Cell { row: 0, column: 0 }; Bits::<N>::WIDTH];
        let mut hurdles = vec![Bits::EMPTY; Bits::<N>::WIDTH];
        let mut overlapping = hurdles.clone();
        for cell in Cell::all(side) {
            if is_inland(cell) {
                let near = cell.neighbours().flat_map(Cell::neighbours);
                overlapping[Bits::<N>::index_of(cell)] = Bits::of(near);
            }
            let ways = DIRECTIONS.into_iter().filter(|&way| cell.step(way, 2).is_on(side));
            cells[Bits::<N>::index_of(cell)] = cell;
            hurdles[Bits::<N>::index_of(cell)] = Bits::of(ways.map(|way| cell.step(way, 1)));
        }
        let all = holes(&|_| true);
        Self {
            game,
            level: Level::new(),
            all,
            finishes: holes(&|cell| game.may_finish_on(cell.hole())),
            has_neighbour,
            middles,
            corners: holes(&|cell| cell.edges(side) >= 2),
            edges: middles.map(|middle| middle & rim),
            inland: holes(&is_inland),
            types,
            prey,
            edge_prey: prey.map(|prey| prey & rim),
            last_type,
            survivors: last_type.map_or(all, |last_type| types[last_type]),
            cells,
            hurdles,
            overlapping,
            rim_table: None,
            images: Default::default(),
        }
    }

    /// Runs `work` with the instructions that count and shift bits, where the CPU has them and the
    /// build could not assume so. All that `work` calls must be inlined into it.
    #[inline(always)]
    pub fn natively<T>(&self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.level.as_avx2().filter(|_| N <= 4) {
            return fearless_simd::Simd::vectorize(avx2, work);
        }
        work()
    }

    pub fn encode(&self, position: &Position) -> Bits<N> {
        Bits::of(position.cells())
    }

    pub fn position(&self, pegs: Bits<N>) -> Position {
        Position::of(self.game.side(), pegs.indices().map(|index| self.hole(index)))
    }

    pub fn jump(&self, leap: Leap) -> Jump {
        Jump::new(self.hole(leap.from.into()), self.hole(leap.to.into()))
    }

    fn hole(&self, index: usize) -> Hole {
        self.cells[index].hole()
    }

    #[inline(always)]
    pub fn type_at(&self, index: usize) -> usize {
        self.cells[index].parity_type()
    }

    #[inline(always)]
    pub fn is_goal(&self, pegs: Bits<N>) -> bool {
        pegs.is_single() && (pegs & self.finishes).any()
    }

    /// For each direction, the holes whose neighbour in that direction is in `set`.
    #[inline(always)]
    pub fn beside(&self, set: Bits<N>) -> [Bits<N>; 6] {
        let has = &self.has_neighbour;
        [
            set.backward(0) & has[0],
            set.backward(1) & has[1],
            set.backward(2) & has[2],
            set.forward(0) & has[3],
            set.forward(1) & has[4],
            set.forward(2) & has[5],
        ]
    }

    /// The holes next to a hole of `set`.
    #[inline(always)]
    pub fn around(&self, set: Bits<N>) -> Bits<N> {
        let [a, b, c, d, e, f] = self.beside(set);
        a | b | c | d | e | f
    }

    /// The hole that a peg on `from` reaches over `over`.
    #[inline(always)]
    pub fn beyond(from: usize, over: usize) -> usize {
        (2 * over).wrapping_sub(from) % Bits::<N>::WIDTH
    }

    /// The pegs that the peg on `from` can jump over, given all the `others`.
    ///
    /// It holds for the whole of a move, which changes no other hole of the mover's type.
    #[inline(always)]
    pub fn takeable(&self, from: usize, others: Bits<N>) -> Bits<N> {
        others & !self.around(others & self.types[self.type_at(from)])
    }

    /// The pegs that can jump.
    #[inline(always)]
    pub fn movers(&self, pegs: Bits<N>) -> Bits<N> {
        let on_axis = |axis: usize| {
            let (behind, ahead) = (pegs.forward(axis), pegs.backward(axis));
            let over = pegs & self.middles[axis] & (behind ^ ahead);
            (over & behind).backward(axis) | (over & ahead).forward(axis)
        };
        on_axis(0) | on_axis(1) | on_axis(2)
    }

    #[inline(always)]
    pub fn leaps(&self, pegs: Bits<N>) -> MoveList<Leap> {
        let width = Bits::<N>::WIDTH;
        let mut leaps = MoveList::new();
        for axis in 0..3 {
            let (behind, ahead) = (pegs.forward(axis), pegs.backward(axis));
            let over = pegs & self.middles[axis] & (behind ^ ahead);
            let step = Bits::<N>::STEPS[axis];
            for (over, step) in [(over & behind, step), (over & ahead, width - step)] {
                for over in over.indices() {
                    let (from, to) = ((over + width - step) % width, (over + step) % width);
                    leaps.push(Leap { from: from as u16, to: to as u16 });
                }
            }
        }
        leaps
    }

    /// The three holes that `leap` changes.
    #[inline(always)]
    pub fn line(leap: Leap) -> Bits<N> {
        let width = Bits::<N>::WIDTH;
        let (from, to) = (usize::from(leap.from), usize::from(leap.to));
        // The peg goes less than half way round the ring of bits, one way or the other.
        let span = (to + width + width / 2 - from) % width;
        let over = (from + span / 2 + width - width / 4) % width;
        Bits::single(from) | Bits::single(over) | Bits::single(to)
    }

    #[inline(always)]
    pub fn image(&self, set: Bits<N>, symmetry: Symmetry) -> Bits<N> {
        // Wider boards would need megabytes of tables.
        if N > 2 {
            return self.plain_image(set, symmetry);
        }
        let tables = self.images[symmetry as usize].get_or_init(|| self.image_tables(symmetry));
        let mut image = Bits::EMPTY;
        for (place, table) in tables[..8 * N].iter().enumerate() {
            image = image | table[usize::from((set.0[place / 8] >> (place % 8 * 8)) as u8)];
        }
        image
    }

    /// The least of `pegs` and its images.
    #[inline(always)]
    pub fn least_image(&self, pegs: Bits<N>, symmetries: &[Symmetry]) -> Bits<N> {
        let mut least = pegs;
        for &symmetry in symmetries {
            let image = self.image(pegs, symmetry);
            least = std::hint::select_unpredictable(image.0 < least.0, image, least);
        }
        least
    }

    /// The symmetries, without the identity, that keep both the finish and `position`.
    ///
    /// Under others, a search from `position` seldom meets two images of one position.
    pub fn symmetries_of(&self, position: &Position) -> Vec<Symmetry> {
        let others = self.game.symmetries().into_iter().skip(1);
        others.filter(|&symmetry| position.is_kept_by(symmetry)).collect()
    }

    fn plain_image(&self, set: Bits<N>, symmetry: Symmetry) -> Bits<N> {
        let holes = (set & self.all).indices().map(|index| self.hole(index));
        Bits::of(holes.map(|hole| symmetry.apply(hole, self.game.side()).cell()))
    }

    #[cold]
    fn image_tables(&self, symmetry: Symmetry) -> Vec<[Bits<N>; 256]> {
        let table = |place: usize| {
            let mut table = [Bits::EMPTY; 256];
            for bit in 0..8 {
                let image = self.plain_image(Bits::single(8 * place + bit), symmetry);
                for lower in 0..1 << bit {
                    table[lower | 1 << bit] = table[lower] | image;
                }
            }
            table
        };
        (0..8 * N).map(table).collect()
    }
}
