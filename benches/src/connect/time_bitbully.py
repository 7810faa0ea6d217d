"""Solves each list of moves with BitBully, without its book and from an empty table.

Prints the scores, then the nodes and the nanoseconds spent in its search alone.
"""

import sys
import time

import bitbully


def main(openings: list[str]) -> None:
    solver: bitbully.BitBully = bitbully.BitBully(opening_book=None)
    nanoseconds: int = 0
    for moves in openings:
        board: bitbully.Board = bitbully.Board([int(column) - 1 for column in moves])
        solver.reset_transposition_table()
        start: int = time.perf_counter_ns()
        score: int = solver.mtdf(board)
        nanoseconds += time.perf_counter_ns() - start
        print(score)
    print(solver.get_node_counter(), nanoseconds)


main(sys.argv[1:])
