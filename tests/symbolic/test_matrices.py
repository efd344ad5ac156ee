"""Matrices with n rows agree with the sums, and with SymPy's explicit matrices."""

from random import Random

import pytest
import sympy as sp

from slrlib.symbolic import (
    E,
    FalseStep,
    MissingCondition,
    Sxx,
    UncheckableStep,
    Var,
    X,
    Xbar,
    Y,
    b0,
    b1,
    closed_form,
    derive,
    evaluate,
    i,
    j,
    latex,
    n,
    show,
    sigma,
    total,
)
from slrlib.symbolic import matrices as mx
from tests.symbolic.claims import ALL, MATRICES, SPREAD, D, M, a, gram, w


@pytest.mark.parametrize("name", MATRICES)
def test_a_true_statement_is_proved_for_every_n(name):
    left, right, premises = MATRICES[name]
    assert "✓ Checked for every n" in derive(left, right, **premises)._repr_markdown_()


@pytest.mark.parametrize(
    ("left", "right"),
    [
        (mx.H, mx.I),
        (mx.H @ M, mx.H),
        (mx.b, mx.matrix([[b1], [b0]])),
        (Var(mx.b), sigma**2 * gram),
        (Var(mx.e), sigma**2 * mx.I),
        (mx.trace(mx.H), 1),
        (mx.H @ mx.diagonal(a[i]), mx.diagonal(a[i]) @ mx.H),
        (Var(mx.b + D @ mx.Y), Var(mx.b) + sigma**2 * D @ D.T),  # without DX = 0
        (gram, mx.matrix([[n, total(X[i])], [total(X[i]), Sxx]])),  # only the last entry
        (mx.columns(X[i]), mx.ones * X[i]),  # this i is not the row
    ],
    ids=str,
)
def test_a_false_statement_is_refuted(left, right):
    with pytest.raises(FalseStep) as caught:
        derive(left, right, assume=ALL)
    assert ("in entry (" in caught.value.markdown) == isinstance(left, mx.Matrix)


@pytest.mark.parametrize("seed", range(25))
def test_random_formulas_have_the_entries_of_explicit_matrices(seed):
    rng = Random(seed)
    data = {name: rng.sample(range(1, 30), 4) for name in (X, Y, w)}
    design, weights = sp.Matrix([[1, x] for x in data[X]]), sp.diag(*data[w])
    wide = design.row_join(sp.Matrix(data[w]))
    pool = [
        (mx.X, design),
        (mx.Y, sp.Matrix(data[Y])),
        (mx.diagonal(w[i]), weights),
        (mx.columns(1, X[i], w[i]), wide),
        (mx.square(X[i] * w[j]), sp.Matrix(data[X]) * sp.Matrix(data[w]).T),
        (mx.H, design * design.pinv()),
    ]
    while len(pool) < 12:
        (A, explicit), (B, other) = rng.choice(pool[-3:]), rng.choice(pool)
        options = [(A.T.named(f"A^{len(pool)}"), explicit.T), (-A / n, -explicit / 4)]
        if A.size[0] == B.size[0]:
            options += [(A.T @ B, explicit.T * other)] * 4
        if A.size == B.size:
            options.append((A - 2 * B, explicit - 2 * other))
        if A.size[0] == A.size[1] != n and explicit.det():
            options += [(A.inv(), explicit.inv())] * 4
        pool.append(rng.choice(options))
    for A, explicit in pool[6:]:
        row, column = (rng.randint(1, side) for side in explicit.shape)
        place = [
            index if side == n else at
            for index, at, side in zip((i, j), (row, column), A.size, strict=True)
        ]
        assert (
            evaluate(A[tuple(place)], data | {i: row, j: column}) == explicit[row - 1, column - 1]
        )


@pytest.mark.parametrize(
    ("expr", "shown"),
    [
        (gram.inv() @ mx.X.T @ mx.Y, r"(X^{T} X)^{-1} X^{T} Y"),
        ((mx.X @ mx.b).T.T, r"((X b)^{T})^{T}"),
        (mx.I - (mx.I - mx.H), r"I - (I - H)"),
        (-(mx.I + mx.H) @ -mx.H, r"(-(I + H)) (-H)"),
        ((n - 2) * mx.H * 3, r"(n - 2) \, H \cdot 3"),
        (total(X[i]) * mx.H, r"\left(\sum_{i} X_{i}\right) \, H"),
        (E(mx.b).T, r"(\operatorname{E}[b])^{T}"),
        (M[i, j], r"[I - H]_{i j}"),
    ],
    ids=str,
)
def test_brackets_keep_the_meaning(expr, shown):
    plain = latex(expr).replace(r"\mathsf{T}", "T")
    for letter in "XYbIH":
        plain = plain.replace(rf"\mathbf{{{letter}}}", letter)
    assert plain == shown


def test_closed_forms_and_displays():
    assert closed_form(gram.inv()).explicit()[0, 1] == -Xbar / Sxx
    assert closed_form(Var(mx.b), assume=SPREAD).explicit()[1, 1] == sigma**2 / Sxx
    assert r"\vdots" in show(mx.equal(mx.X, mx.columns(1, X[i])))._repr_markdown_()


def test_a_named_matrix_may_be_built_from_named_matrices():
    rest = (mx.I - mx.H).named(r"\mathbf{M}")
    f = (rest @ mx.columns(a[i])).named(r"\mathbf{f}")
    assert derive(f.T @ mx.e, f.T @ mx.Y).needs == ()
    assert derive(f.T @ f, f.T @ mx.columns(a[i])).needs == ()
    with pytest.raises(FalseStep):
        derive(f.T @ mx.e, f.T @ mx.Yhat)
    with pytest.raises(UncheckableStep, match="both named"):
        derive(f.T @ mx.e.named(r"\mathbf{f}"), f.T @ mx.e)


def test_the_rules_on_divisors_and_names_reach_into_matrices():
    other = mx.columns(1, a[i])
    with pytest.raises(MissingCondition):
        derive((other.T @ other).inv() @ (other.T @ other), mx.identity(2))
    with pytest.raises(UncheckableStep, match="something random"):
        derive(Var(mx.columns(a[i]).named(r"\mathbf{Y}")), 0)
    with pytest.raises(UncheckableStep, match="both named"):
        derive(mx.H @ mx.I.named(r"\mathbf{H}"), mx.H)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: mx.X @ mx.X, "no product"),
        (lambda: mx.X.T * mx.X, "use @"),
        (lambda: mx.H + 1, "n by n, but 1 is 1 by 1"),
        (lambda: mx.H.inv(), "at most 3 rows"),
        (lambda: mx.b[0], "count from 1"),
        (lambda: mx.b[3], "no entry"),
        (lambda: Var(mx.X), "one column"),
        (lambda: derive(mx.b, mx.b.T), "2 by 1, but"),
        (lambda: derive(total(mx.H), 0), "not among the operations"),
        (lambda: closed_form(mx.H), "ask for one entry"),
        (lambda: mx.matrix([1, 2]), "rows of one length"),
    ],
)
def test_misuse_names_the_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
