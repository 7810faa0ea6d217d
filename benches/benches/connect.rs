//! Criterion benchmarks for connect-k and the shared table. They need no data files.

use std::hint::black_box;

use bouton_connect_k::{Budget, Game, Solver};
use bouton_core::table::SharedTable;
use criterion::{Criterion, criterion_group, criterion_main};

fn solve(criterion: &mut Criterion) {
    for (name, columns, rows, k, moves) in [
        ("7x6, a win in three", 7, 6, 4, "4455"),
        ("7x6, middle game", 7, 6, 4, "44444433333522226"),
        ("7x6, opening", 7, 6, 4, "444443562"),
        ("6x4, 64 bits", 6, 4, 4, ""),
        ("3x22, 128 bits", 3, 22, 3, ""),
        ("16x16, 512 bits", 16, 16, 3, ""),
    ] {
        let (game, budget) = (Game::new(columns, rows, k).expect("a valid size"), Budget::new());
        criterion.bench_function(&format!("solve/{name}"), |bencher| {
            bencher.iter(|| {
                Solver::new(&game)
                    .solve(&game.parse(black_box(moves)).expect("legal moves"), &budget)
            });
        });
    }
}

fn census(criterion: &mut Criterion) {
    let budget = Budget::new();
    criterion.bench_function("census/7x6 to ply 9", |bencher| {
        bencher.iter(|| Game::STANDARD.census(&budget).nth(9))
    });
}

fn table(criterion: &mut Criterion) {
    let mut table = SharedTable::<u64>::new(49, 12, 256 << 20);
    while table.grow() {}
    let mut key = 0;
    criterion.bench_function("table/insert and get in 256 MiB", |bencher| {
        bencher.iter(|| {
            key += 1;
            table.prefetch(&(key + 8));
            table.insert(&key, 1, 1);
            table.get(&key)
        });
    });
}

criterion_group!(benches, solve, census, table);
criterion_main!(benches);
