"""What a proof may quote: the book's results in the book's order, and the premises in force."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import sympy as sp

from slrlib.symbolic import pair
from slrlib.symbolic.checker import Premises
from slrlib.symbolic.moments import (
    CONSTANT_VARIANCE,
    MEAN_ZERO,
    UNCORRELATED,
    Assumption,
    Cov,
    E,
    Var,
)  # fmt: skip
from slrlib.symbolic.notation import (
    SSE,
    SSR,
    SST,
    Sxx,
    Sxy,
    Syy,
    X,
    Xbar,
    Y,
    Ybar,
    Yhat,
    b0,
    b1,
    beta0,
    beta1,
    c,
    e,
    eps,
    h,
    i,
    j,
    k,
    r,
    sigma,
    total,
)  # fmt: skip
from slrlib.symbolic.quantities import define
from slrlib.symbolic.trees import n, substitute

ANY = sp.Dummy("u", real=True), sp.Dummy("v", real=True)  # in a fact, these stand for any constants


@dataclass(frozen=True, eq=False)
class Fact:
    """Expressions that are all equal when `needs` is assumed. Free indices stand for any."""

    source: str
    forms: tuple[sp.Expr, ...]
    needs: tuple[Assumption, ...] = ()

    @property
    def chapter(self) -> int:
        """The chapter of a result of the book, as in "Theorem 5.3"."""
        return int(self.source.split()[-1].strip("()").split(".")[0])


TOWER = Fact("the tower rule", ())  # E[U] = E[E[U | X]] for any U, so it has no list of forms


def _fact(source: str, *forms: sp.Expr | int, needs: tuple[Assumption, ...] = ()) -> Fact:
    return Fact(source, tuple(map(sp.sympify, forms)), needs)


def stated(premises: Premises) -> Iterator[Fact]:
    """The assumptions and the given equations, as facts."""
    same = sp.KroneckerDelta(i, j)
    for assumption in premises.assume:
        name = assumption.name
        if assumption.mean is not None:
            yield _fact(name, E(eps[i]), assumption.mean)
        if assumption.variance is not None:
            yield _fact(name, Var(eps[i]), assumption.variance)
        if assumption.covariance is not None:
            between = (1 - same) * assumption.covariance
            yield _fact(name, Cov(eps[i], eps[j]), same * Var(eps[i]) + between)
            for other in premises.assume:
                if other.variance is not None:
                    both = name if other == assumption else f"{name}, {other.name}"
                    value = same * other.variance + between
                    yield _fact(both, Cov(eps[i], eps[j]), value)
                    if other != CONSTANT_VARIANCE:  # for that one, it is Theorem 1.3
                        yield _fact(both, Cov(Y[i], Y[j]), value)
    for equation in premises.given:
        yield _fact("given", *equation.args)


def results(premises: Premises, chapter: int | None = None) -> list[Fact]:
    """The book's results up to the end of a chapter, less those that need more assumptions."""
    return [
        fact
        for fact in book()
        if {*fact.needs} <= {*premises.assume} and (chapter is None or fact.chapter <= chapter)
    ]


@cache
def book() -> list[Fact]:
    """Each result that is an equation, with those steps of its proof that are quoted later."""
    with sp.evaluate(False):
        return list(_book())


def _book() -> Iterator[Fact]:
    M, U, C = (MEAN_ZERO,), (UNCORRELATED,), (CONSTANT_VARIANCE,)
    u, v = ANY
    same, ell = sp.KroneckerDelta(i, j), sp.Symbol("l", integer=True)
    dx, dy, fitted, s2 = X[i] - Xbar, Y[i] - Ybar, Yhat[i] - Ybar, sigma**2

    yield _fact("Definition 1.2", E(eps[i] ** 2), s2, needs=M + C)
    yield _fact("Definition 1.2", E(eps[i] * eps[j]), s2 * same, needs=M + U + C)
    yield _fact("Theorem 1.3", E(Y[i]), beta0 + beta1 * X[i], needs=M)
    yield _fact("Theorem 1.3", Var(Y[i]), s2, needs=C)
    yield _fact("Theorem 1.3", Cov(Y[i], Y[j]), s2 * same, same * Var(Y[i]), needs=U + C)
    yield _fact("Theorem 1.4", total(dx), 0)
    yield _fact("Theorem 1.4", total(dy), 0)
    raw = total(X[i] * Y[i]) - n * Xbar * Ybar
    yield _fact("Theorem 1.4", Sxy, total(dx * dy), total(dx * Y[i]), total(X[i] * dy), raw)
    yield _fact("Theorem 1.4", Sxx, total(dx**2), total(dx * X[i]), total(X[i] ** 2) - n * Xbar**2)
    yield _fact("Theorem 1.4", Syy, total(dy**2), total(dy * Y[i]), total(Y[i] ** 2) - n * Ybar**2)
    yield _fact("Exercise 1.4", total((X[i] - u) ** 2), Sxx + n * (Xbar - u) ** 2)
    yield _fact("Exercise 1.4", total((Y[i] - u) ** 2), Syy + n * (Ybar - u) ** 2)
    yield _fact("Exercise 1.6", E(Ybar), beta0 + beta1 * Xbar, needs=M)
    yield _fact("Exercise 1.6", Var(Ybar), s2 / n, needs=U + C)
    yield _fact("Exercise 1.6", E(Syy), (n - 1) * s2 + beta1**2 * Sxx, needs=M + U + C)
    yield _fact("Exercise 1.7", total((X[i] - u) * (Y[i] - v)), Sxy + n * (Xbar - u) * (Ybar - v))
    yield _fact("Exercise 1.8", Cov(dy, Ybar), 0, needs=U + C)

    mean, y = pair.E, pair.Y
    m = define("m(X)", mean(y, given=pair.X))
    yield _fact("Theorem 2.2", mean(m), mean(y))
    yield _fact("Theorem 2.2", mean((y - m) * (m - u)), 0)
    yield _fact("Theorem 2.2", mean((y - u) ** 2), mean((y - m) ** 2) + mean((m - u) ** 2))
    yield _fact("Theorem 2.2", mean((y - m) ** 2), mean(pair.Var(y, given=pair.X)))
    yield _fact("Exercise 2.2", pair.Var(y), mean(pair.Var(y, given=pair.X)) + pair.Var(m))
    yield _fact("Exercise 2.7", pair.Cov(pair.X, y), pair.Cov(pair.X, m))

    yield _fact("Equation (3.4)", SSE, Syy - Sxy**2 / Sxx, Syy - b1 * Sxy)
    yield _fact("Theorem 3.3", Yhat[i], Ybar + b1 * dx)
    yield _fact("Theorem 3.3", total(e[i]), 0)
    yield _fact("Theorem 3.3", total(X[i] * e[i]), 0)
    yield _fact("Theorem 3.3", total(Yhat[i] * e[i]), 0)
    yield _fact("Exercise 3.4", total(Y[i] * e[i]), SSE)
    yield _fact("Exercise 3.5", total(total((X[i] - X[j]) * (Y[i] - Y[j]), j)), 2 * n * Sxy)
    yield _fact("Exercise 3.7", total(Yhat[i]), n * Ybar, total(Y[i]))
    shortcut = total(Y[i] ** 2) - b0 * total(Y[i]) - b1 * total(X[i] * Y[i])
    yield _fact("Exercise 3.8", SSE, shortcut)

    yield _fact("Definition 4.1", SST, Syy)
    yield _fact("Theorem 4.2", total(fitted * e[i]), 0)
    yield _fact("Theorem 4.2", SST, Syy, SSR + SSE)
    for whole in SST, Syy:
        yield _fact("Theorem 4.2", SSE, whole - SSR)
        yield _fact("Theorem 4.2", SSR, whole - SSE)
    yield _fact("Theorem 4.2", SSR, total(fitted**2), b1**2 * Sxx, b1 * Sxy, Sxy**2 / Sxx)
    yield _fact("Theorem 4.4", SSR, r**2 * SST, r**2 * Syy)
    yield _fact("Theorem 4.4", SSE, (1 - r**2) * SST, (1 - r**2) * Syy)
    yield _fact("Exercise 4.3", total(dy * fitted), SSR)
    yield _fact("Exercise 4.7", total(dx * fitted), Sxy)

    yield _fact("Theorem 5.2", b1, total(k[i] * Y[i]))
    yield _fact("Theorem 5.2", b0, total(c[i] * Y[i]))
    yield _fact("Theorem 5.3", total(k[i]), 0)
    yield _fact("Theorem 5.3", total(k[i] * X[i]), 1)
    yield _fact("Theorem 5.3", total(k[i] ** 2), 1 / Sxx)
    yield _fact("Theorem 5.3", total(c[i]), 1)
    yield _fact("Theorem 5.3", total(c[i] * X[i]), 0)
    yield _fact("Theorem 5.3", total(c[i] ** 2), 1 / n + Xbar**2 / Sxx)
    yield _fact("Lemma 5.5", b1, beta1 + total(k[i] * eps[i]))
    yield _fact("Lemma 5.5", b0, beta0 + total(c[i] * eps[i]))
    yield _fact("Theorem 5.6", E(b1), beta1, needs=M)
    yield _fact("Theorem 5.6", E(b0), beta0, needs=M)
    yield _fact("Exercise 5.3", total(k[i] * e[i]), 0)
    yield _fact("Exercise 5.7", total(c[i] * k[i]), -Xbar / Sxx)
    yield _fact("Exercise 5.8", E(e[i]), 0, needs=M)

    yield _fact("Lemma 6.1", Cov(Y[i], Y[j]), Cov(eps[i], eps[j]))
    yield _fact("Theorem 6.2", Cov(Y[i], Y[j]), same * Var(eps[i]), needs=U)
    yield _fact("Theorem 6.2", Cov(Y[i], Y[j]), same * Var(Y[i]), needs=U)
    yield _fact("Theorem 6.3", Var(b1), s2 / Sxx, needs=U + C)
    raw = s2 * total(X[i] ** 2) / (n * Sxx)
    yield _fact("Theorem 6.3", Var(b0), s2 * (1 / n + Xbar**2 / Sxx), raw, needs=U + C)
    yield _fact("Theorem 6.3", Cov(b0, b1), -s2 * Xbar / Sxx, needs=U + C)
    yield _fact("Theorem 6.4", Var(Ybar), s2 / n, needs=U + C)
    yield _fact("Theorem 6.4", Cov(Ybar, b1), 0, needs=U + C)
    yield _fact("Theorem 6.4", Cov(Ybar, b0), s2 / n, needs=U + C)
    yield _fact("Exercise 6.7", Cov(Y[i], b1), s2 * k[i], needs=U + C)
    yield _fact("Exercise 6.8", Var(Yhat[i]), s2 * (1 / n + dx**2 / Sxx), needs=U + C)

    yield _fact("Definition 8.1", Yhat[i], total(h[i, j] * Y[j], j))
    yield _fact("Theorem 8.2", h[i, j], h[j, i])
    for hat in h[i, j], h[j, i]:  # the weights are symmetric, so each identity has two spellings
        yield _fact("Theorem 8.2", total(hat, j), 1)
        yield _fact("Theorem 8.2", total(hat * X[j], j), X[i])
        for other in h[ell, j], h[j, ell]:
            row = total(substitute(hat, {j: ell}) * other, ell)
            yield _fact("Theorem 8.2", row, h[i, j])
    yield _fact("Theorem 8.2", total(h[i, i]), 2)
    yield _fact("Lemma 8.3", Yhat[i], beta0 + beta1 * X[i] + total(h[i, j] * eps[j], j))
    yield _fact("Lemma 8.3", e[i], eps[i] - total(h[i, j] * eps[j], j))
    yield _fact("Theorem 8.4", Cov(e[i], e[j]), s2 * (same - h[i, j]), needs=U + C)
    yield _fact("Theorem 8.4", Var(Yhat[i]), s2 * h[i, i], needs=U + C)
    yield _fact("Exercise 8.3", E(SSR), s2 + beta1**2 * Sxx, needs=M + U + C)
    yield _fact("Theorem 8.6", E(e[i] ** 2), s2 * (1 - h[i, i]), needs=M + U + C)
    yield _fact("Theorem 8.6", E(SSE), (n - 2) * s2, needs=M + U + C)
    yield _fact("Exercise 8.7", Cov(e[i], Yhat[i]), 0, needs=U + C)
    yield _fact("Exercise 8.8", total(Var(Yhat[i])), 2 * s2, needs=U + C)

    yield _fact("Lemma 11.3", Cov(e[i], Ybar), 0, needs=U + C)
    yield _fact("Lemma 11.3", Cov(e[i], b1), 0, needs=U + C)

    yield _fact("Theorem 12.1", E(Yhat[i]), beta0 + beta1 * X[i], needs=M)
    yield _fact("Theorem 12.3", E(Y[0] - Yhat[0]), 0, needs=M)
    yield _fact("Theorem 12.3", Cov(Y[0], Yhat[0]), 0, needs=U)
    yield _fact("Theorem 12.3", Var(Y[0] - Yhat[0]), s2 * (1 + h[0, 0]), needs=U + C)
    yield _fact("Theorem 12.4", Cov(e[i], Y[0]), 0, needs=U)
    yield _fact("Exercise 12.7", E((Y[0] - Yhat[0]) ** 2), s2 * (1 + h[0, 0]), needs=M + U + C)

    yield _fact("Theorem 13.4", Var(b1), total(k[i] ** 2 * Var(eps[i])), needs=U)
