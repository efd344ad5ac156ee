"""The formulas and proofs of Chapter 2."""

from slrlib.exercises import Formula, Proof
from slrlib.symbolic import define
from slrlib.symbolic.pair import Cov, E, Var, X, Y

m = define("m(X)", E(Y, given=X))

KEYS = {
    "2.2": Proof("Var(Y)", "E[Var(Y | X)] + Var(m)", names=[m], chapter=2),
    "2.3": Formula(
        Cov(X, Y) / Var(X),
        nonzero=[Var(X), Var(Y), E(X**2)],
        mistakes={
            E(X * Y) / E(X**2): "That is the best slope when the intercept is held at 0.",
            Cov(X, Y) / Var(Y): "That is the slope for predicting $X$ from $Y$.",
        },
    ),
    "2.7": Proof("Cov(X, Y)", "Cov(X, m)", names=[m], chapter=2),
}
