use std::fmt;

use bouton_core::impartial::{Impartial, Nimber};
use bouton_core::table::ExactTable;
use bouton_core::{IntoMoves, Key, Meter, Rules, Stop};
use smallvec::SmallVec;

use super::wild::{Bag, BagKey, Wild};

/// The genus of a position: its Grundy value, and the misère Grundy values of the position with 0,
/// 1, 2, ... Nim heaps of 2 added. Those end by alternating.
///
/// It is written `4^146` for the value 4 and the misère values 1, 4, 6, 4, 6, ..., with commas in
/// brackets once a value has two digits. Genera do not add.
///
/// ```
/// use bouton_nim::{Budget, Game, Play, Solver};
///
/// let kayles = Game::new("octal:0.77".parse()?, Play::Misere)?;
/// let genus = Solver::new(&kayles).genus(&kayles.parse("5")?, &Budget::new())?;
/// assert_eq!(genus.to_string(), "4^146");
/// assert!(!genus.is_nim_like());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Genus {
    grundy: u64,
    /// Up to the value from which they alternate.
    misere: SmallVec<[u64; 4]>,
}

impl Genus {
    pub(crate) fn tame(grundy: u64, is_fickle: bool) -> Self {
        let misere = if is_fickle { &[grundy ^ 1, grundy ^ 2][..] } else { &[grundy] };
        Self { grundy, misere: SmallVec::from_slice(misere) }
    }

    /// The Grundy value in normal play.
    pub fn grundy(&self) -> u64 {
        self.grundy
    }

    /// The misère Grundy value with `twos` Nim heaps of 2 added. That position is lost where it is 0.
    pub fn misere_value(&self, twos: usize) -> u64 {
        let last = self.misere.len() - 1;
        self.misere[twos.min(last)] ^ (2 * (twos.saturating_sub(last) % 2) as u64)
    }

    /// Whether some Nim position has this genus, as every tame position does.
    pub fn is_nim_like(&self) -> bool {
        *self == Self::tame(self.grundy, self.grundy < 2 && self.misere[0] != self.grundy)
    }

    /// The genus of a position that has a move, from those of its options.
    fn from_options(options: &[Self]) -> Self {
        let mex =
            |values: &mut dyn Iterator<Item = u64>| Nimber::mex(values.map(Nimber::new)).get();
        let longest = options.iter().map(|option| option.misere.len()).max().unwrap_or(0);
        let mut misere: SmallVec<[u64; 4]> = SmallVec::new();
        // Once the options alternate, a value that repeats the one before last does so for good.
        while misere.len() < longest + 2 || misere[misere.len() - 1] != misere[misere.len() - 3] {
            // A move in an added heap of 2 leaves 0 or 1, and a heap of 1 flips the lowest bit.
            let in_twos = misere.last().into_iter().flat_map(|&value| [value, value ^ 1]);
            let values = options.iter().map(|option| option.misere_value(misere.len()));
            let value = mex(&mut values.chain(in_twos));
            misere.push(value);
        }
        while matches!(misere[..], [.., before, last] if last == before ^ 2) {
            misere.pop();
        }
        Self { grundy: mex(&mut options.iter().map(|option| option.grundy)), misere }
    }

    /// The genus of `bag`, from those of all wild positions that follow it.
    pub(crate) fn search(game: &Wild, bag: Bag, meter: &Meter) -> Result<Self, Stop> {
        struct Frame {
            bag: Bag,
            moves: IntoMoves<<Wild as Rules>::Move>,
            options: Vec<Genus>,
            bytes: usize,
        }
        let mut known = ExactTable::<BagKey, Self>::new(0);
        let (mut frames, mut bytes, mut tally) = (Vec::<Frame>::new(), 0_usize, meter.tally());
        let mut next = Some(bag);
        loop {
            tally.tick()?;
            let genus = if let Some(bag) = next.take() {
                let key = game.key(&bag);
                let tame = game.total(&bag).map(|total| Self::tame(total.value, total.firm == 0));
                let genus = tame.or_else(|| known.get(&key).cloned());
                if genus.is_none() {
                    let per_move = 2 * (size_of::<<Wild as Rules>::Move>() + size_of::<Self>());
                    let owned = (game.size(&bag) as usize).saturating_mul(per_move);
                    let owned = owned.saturating_add(2 * size_of::<Frame>() + key.heap_bytes());
                    bytes = bytes.saturating_add(owned);
                    meter.check_memory(bytes.saturating_add(known.memory()))?;
                    let moves = game.moves(&bag).into_iter();
                    frames.push(Frame { bag, moves, options: Vec::new(), bytes: owned });
                }
                genus
            } else if let Some(frame) = frames.pop() {
                bytes -= frame.bytes;
                let genus = match &frame.options[..] {
                    [] => Self::tame(0, true),
                    options => Self::from_options(options),
                };
                known.set_memory_limit(meter.budget().memory() - bytes);
                known.insert(game.key(&frame.bag), genus.clone())?;
                Some(genus)
            } else {
                None
            };
            match (frames.last_mut(), genus) {
                (Some(frame), genus) => {
                    frame.options.extend(genus);
                    next = frame.moves.next().map(|mv| game.play_unchecked(&frame.bag, &mv));
                }
                (None, genus) => return genus.ok_or(Stop::BrokenRules("a search lost its root")),
            }
        }
    }
}

impl fmt::Display for Genus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let values: Vec<String> =
            (0..=self.misere.len()).map(|twos| self.misere_value(twos).to_string()).collect();
        if values.iter().all(|value| value.len() == 1) {
            write!(f, "{}^{}", self.grundy, values.concat())
        } else {
            write!(f, "{}^({})", self.grundy, values.join(","))
        }
    }
}
