//! Peg solitaire: one benchmark for each kind of search.

use bouton_peg_triangle::{Budget, Game, Hole, Position, Solver};
use criterion::Criterion;

fn pair(side: u32, vacancy: u32, finish: u32) -> (Game, Position) {
    let game = Game::new(side).unwrap().with_finish(Hole::new(finish)).unwrap();
    (game, game.vacancy(Hole::new(vacancy)).unwrap())
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let budget = Budget::new();
    for (side, vacancy, finish) in [(5, 1, 1), (8, 1, 1), (100, 2, 3)] {
        let (game, start) = pair(side, vacancy, finish);
        criterion.bench_function(&format!("peg/solve/{side}"), |bencher| {
            bencher.iter(|| Solver::new(&game).solve(&start, &budget).unwrap());
        });
    }
    for (side, vacancy, finish) in [(6, 1, 5), (7, 2, 9), (8, 2, 6)] {
        let (game, start) = pair(side, vacancy, finish);
        criterion.bench_function(&format!("peg/fewest/{side}"), |bencher| {
            bencher.iter(|| Solver::new(&game).fewest_moves(&start, &budget).unwrap());
        });
    }
    let (game, start) = pair(6, 1, 1);
    criterion.bench_function("peg/count/6", |bencher| {
        bencher.iter(|| Solver::new(&game).count(&start, &budget).unwrap());
    });
    let game = Game::new(6).unwrap();
    criterion
        .bench_function("peg/census/6", |bencher| bencher.iter(|| game.census(&budget).unwrap()));
    criterion.bench_function("peg/census-by-groups/6", |bencher| {
        bencher.iter(|| game.census_by_groups(&budget).unwrap());
    });
    criterion.final_summary();
}
