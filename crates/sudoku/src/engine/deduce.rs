//! Draws every conclusion of singles, locked candidates, subsets and fish.
//!
//! The state is one mask of options for each choice (see [`Tables::choices`]): a cell's mask has a
//! bit for each digit, and a region's mask for a digit has a bit for each slot. Striking a
//! candidate keeps the two views equal.

use smallvec::SmallVec;

use super::matching::keep_matchable;
use super::tables::Tables;
use crate::cell::{bits, mask_of};
use crate::{Game, MAX_SIZE, Position};

/// Where a contradiction showed.
pub(super) enum Conflict {
    /// The choice has no option left.
    Choice(usize),
    /// The region's cells cannot all differ.
    Region(usize),
}

type Outcome = Result<(), Conflict>;

pub(super) struct Deduction<'a> {
    tables: &'a Tables,
    options: &'a mut [u32],
    /// Choices whose options have become few enough to say something.
    narrowed: SmallVec<[u16; 256]>,
    /// A bit for each region that has lost a candidate since its subsets were looked at.
    changed: [u32; Game::MAX_REGIONS / 32],
}

impl<'a> Deduction<'a> {
    pub(super) fn new(tables: &'a Tables, options: &'a mut [u32]) -> Self {
        Self { tables, options, narrowed: SmallVec::new(), changed: Default::default() }
    }

    /// Sets up the options of `position`, which has the game's size, and settles them.
    pub(super) fn load(&mut self, position: &Position) -> Outcome {
        let (tables, digits) = (self.tables, position.digits());
        let mut given = vec![0; tables.regions.len()];
        for (given, cells) in given.iter_mut().zip(&tables.regions) {
            *given = cells.iter().fold(0, |all, &cell| all | mask_of(digits[usize::from(cell)]));
        }
        for (cell, seats) in tables.seats.iter().enumerate() {
            let seen = seats.iter().fold(0, |all, seat| all | given[usize::from(seat.region)]);
            self.options[cell] =
                position.allowed(cell) & if digits[cell] == 0 { !seen } else { !0 };
        }
        index_places(tables, self.options);
        for choice in 0..tables.choices() {
            if choice < tables.cells() {
                self.note(choice, 1)?;
            } else if tables.is_full(tables.region_and_digit(choice).0) {
                self.note(choice, tables.widest_overlap)?;
            }
        }
        (0..tables.regions.len()).for_each(|region| self.mark_changed(region));
        self.settle()
    }

    /// Loads `position` and adds fish. They seldom pay within a search, but at its start they
    /// refute at once what it would take long to.
    pub(super) fn start(&mut self, position: &Position) -> Outcome {
        self.load(position)?;
        while self.strike_fish()? {
            self.settle()?;
        }
        Ok(())
    }

    /// Writes `digit`, counted from 0, in `cell`, and draws the conclusions.
    pub(super) fn play(&mut self, cell: usize, digit: usize) -> Outcome {
        self.keep_only(cell, 1 << digit)?;
        self.settle()
    }

    fn settle(&mut self) -> Outcome {
        loop {
            while let Some(choice) = self.narrowed.pop() {
                match usize::from(choice) {
                    cell if cell < self.tables.cells() => self.clear_peers(cell)?,
                    choice => self.follow_places(choice)?,
                }
            }
            let Some(word) = self.changed.iter().position(|&word| word != 0) else { return Ok(()) };
            let region = 32 * word + self.changed[word].trailing_zeros() as usize;
            self.strike_subsets(region)?;
            self.changed[word] &= !(1 << (region % 32));
        }
    }

    /// A cell with one candidate takes it, so no other cell of its regions does.
    fn clear_peers(&mut self, cell: usize) -> Outcome {
        let digit = self.options[cell].trailing_zeros() as usize;
        for seat in &self.tables.seats[cell] {
            self.confine(seat.region.into(), digit, 1 << seat.slot)?;
        }
        Ok(())
    }

    /// A full region holds the digit: in its only place, or within a region that has all its places.
    fn follow_places(&mut self, choice: usize) -> Outcome {
        let (tables, slots) = (self.tables, self.options[choice]);
        let (region, digit) = tables.region_and_digit(choice);
        let first = tables.cell(region, slots.trailing_zeros() as usize);
        if slots.is_power_of_two() {
            return self.keep_only(first, 1 << digit);
        }
        for other in tables.seats[first].iter().map(|seat| usize::from(seat.region)) {
            if slots & !tables.overlap(region, other) == 0 {
                self.confine(other, digit, tables.overlap(other, region))?;
            }
        }
        Ok(())
    }

    /// A region's cells differ, so each candidate must be part of a matching of cells to digits.
    fn strike_subsets(&mut self, region: usize) -> Outcome {
        let (mut cells, mut domains, mut open) = ([0; MAX_SIZE + 1], [0; MAX_SIZE + 1], 0);
        for &cell in &self.tables.regions[region] {
            let digits = self.options[usize::from(cell)];
            (cells[open], domains[open]) = (cell, digits);
            open += usize::from(digits & (digits - 1) != 0);
        }
        // In a full region, three open cells hide nothing that singles miss.
        if open <= 3 && self.tables.is_full(region) {
            return Ok(());
        }
        if !keep_matchable(&mut domains[..open]) {
            return Err(Conflict::Region(region));
        }
        (0..open).try_for_each(|k| self.keep_only(cells[k].into(), domains[k]))
    }

    /// A digit's rows take different columns. Returns whether that struck anything.
    fn strike_fish(&mut self) -> Result<bool, Conflict> {
        let (tables, mut struck) = (self.tables, false);
        for digit in 0..tables.size {
            let places = |row| self.options[tables.place_choice(row, digit)];
            let mut columns: SmallVec<[u32; MAX_SIZE]> = (0..tables.size).map(places).collect();
            if !keep_matchable(&mut columns) {
                return Err(Conflict::Choice(tables.place_choice(0, digit)));
            }
            for (row, &kept) in columns.iter().enumerate() {
                struck |= self.options[tables.place_choice(row, digit)] != kept;
                self.confine(row, digit, kept)?;
            }
        }
        Ok(struck)
    }

    #[inline]
    fn keep_only(&mut self, cell: usize, digits: u32) -> Outcome {
        bits(self.options[cell] & !digits).try_for_each(|digit| self.strike(cell, digit))
    }

    #[inline]
    fn confine(&mut self, region: usize, digit: usize, slots: u32) -> Outcome {
        let others = self.options[self.tables.place_choice(region, digit)] & !slots;
        bits(others).try_for_each(|slot| self.strike(self.tables.cell(region, slot), digit))
    }

    fn strike(&mut self, cell: usize, digit: usize) -> Outcome {
        let tables = self.tables;
        self.options[cell] &= !(1 << digit);
        self.note(cell, 1)?;
        for seat in &tables.seats[cell] {
            let region = usize::from(seat.region);
            let choice = tables.place_choice(region, digit);
            self.options[choice] &= !(1 << seat.slot);
            self.mark_changed(region);
            if tables.is_full(region) {
                self.note(choice, tables.widest_overlap)?;
            }
        }
        Ok(())
    }

    /// Queues `choice` if it has at most `few` options.
    #[inline]
    fn note(&mut self, choice: usize, few: u32) -> Outcome {
        match self.options[choice].count_ones() {
            0 => return Err(Conflict::Choice(choice)),
            options if options <= few => self.narrowed.push(choice as u16),
            _ => {}
        }
        Ok(())
    }

    fn mark_changed(&mut self, region: usize) {
        self.changed[region / 32] |= 1 << (region % 32);
    }
}

/// Fills in the regions' masks from the cells' masks.
fn index_places(tables: &Tables, options: &mut [u32]) {
    for (cell, seats) in tables.seats.iter().enumerate() {
        for digit in bits(options[cell]) {
            for seat in seats {
                options[tables.place_choice(seat.region.into(), digit)] |= 1 << seat.slot;
            }
        }
    }
}
