//! Dots-and-boxes: small boards from empty, and the other analyses.

use bouton_hex_dots::{Budget, Game, Match, RuleSet, Solver};
use criterion::Criterion;

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let budget = Budget::new();
    let board = |name: &str| name.parse::<Game>().expect("the name is a board's");
    for game in ["triangle:2", "square:3x3", "strip:8", "hexagon:2"].map(board) {
        for rules in [RuleSet::Optimal, RuleSet::Restricted] {
            criterion.bench_function(&format!("solve {game} {rules}"), |bencher| {
                bencher.iter(|| Solver::with_rules(&game, rules).solve(&game.start(), &budget));
            });
        }
    }
    let (hexagon, triangle) = (board("hexagon:2"), board("triangle:3"));
    criterion.bench_function("classify hexagon:2", |bencher| {
        bencher.iter(|| hexagon.classify_saturated(&budget));
    });
    criterion.bench_function("nimstring triangle:3", |bencher| {
        bencher.iter(|| triangle.start().nimstring(&budget));
    });
    let three = Match::with_players(&board("rhombus:2"), 3).expect("three may play");
    criterion.bench_function("three players rhombus:2", |bencher| {
        bencher.iter(|| three.guarantees(&budget));
    });
    criterion.final_summary();
}
