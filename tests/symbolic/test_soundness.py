"""No false step is accepted. Set MUTANTS=5000 for a longer run."""

import os
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest
import sympy as sp

from slrlib.symbolic import FalseStep, StepError, UncheckableStep
from slrlib.symbolic.checker import Checker, Premises
from slrlib.symbolic.counterexamples import find
from slrlib.symbolic.matrices import entrywise
from slrlib.symbolic.trials import Trial
from tests.symbolic.book_replay import NOTEBOOKS, replay
from tests.symbolic.claims import MATRICES, SCALARS
from tests.symbolic.mutants import mutated

MUTANTS = int(os.environ.get("MUTANTS", "400"))
# Sizes and seeds that the checker itself never draws.
UNSEEN = [Trial(size, largest=50, seed=99) for size in (3, 4, 7)]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_line_marked_as_checked_comes_from_derive_or_check(path):
    record = replay(path)
    checked = {each._repr_markdown_() for each in record.derivations + record.verdicts}
    assert {shown for shown in record.shown if "✓" in shown} <= checked


def outcome(prove, left, right):
    try:
        prove(left, right)
    except StepError as error:
        return "refuted" if isinstance(error, FalseStep) else "undecided"
    return "accepted"


def steps_of(premises, *chain):
    """Each equation between scalars in a chain: for matrices, one for each entry."""
    return [(*sides, premises) for step in pairwise(chain) for _, *sides in entrywise(*step)]


def test_no_false_mutant_of_the_books_steps_is_accepted():
    proofs = [proof for path in NOTEBOOKS for proof in replay(path).derivations]
    plant_slips(
        [step for proof in proofs for step in steps_of(proof.premises, *proof.steps)], MUTANTS
    )


def test_no_false_mutant_of_a_rule_is_accepted():
    steps = [
        step
        for left, right, premises in (SCALARS | MATRICES).values()
        for step in steps_of(Premises.of(**premises), left, sp.S(right))
    ]
    plant_slips(steps, MUTANTS // 2, inside_names=1)


def plant_slips(steps, count, inside_names=0):
    rng, tally = Random(1), Counter()
    for _ in range(count):
        left, right, premises = rng.choice(steps)
        if premises.assume and rng.random() < 0.2:
            kept = rng.sample(premises.assume, len(premises.assume) - 1)
            premises = replace(premises, assume=tuple(kept))
        else:
            left, right = rng.sample([left, right], 2)
            right = mutated(right, rng, inside_names)
        checker = Checker([left, right], premises)
        if outcome(checker.vet, left, right) != "accepted":
            tally["refused"] += 1
            continue
        worlds = [world for world in map(checker.requirements.draw, UNSEEN) if world]
        assert worlds
        verdict = outcome(checker.prove, left, right)
        try:
            example = find(left, right, worlds)
        except UncheckableStep:  # an exponential may be too large to compute
            assert verdict != "accepted", (left, right)
            continue
        if example:
            tally["false", verdict] += 1
            assert verdict != "accepted", (left, right)
            # The symbolic check must be sound by itself, with no help from examples.
            assert outcome(checker.prove_symbolically, left, right) != "accepted", (left, right)
        else:
            tally["held on unseen data", verdict] += 1
    print(f"{count} mutants of {len(steps)} steps: {dict(tally)}")
    assert tally["false", "refuted"] > 0.7 * count
