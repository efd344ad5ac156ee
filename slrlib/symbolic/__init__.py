"""The book's algebra, checked for every n.

Each step passes two checks that share no algebra: `normal_form` proves it with n as a symbol,
and `exact` evaluates it in fractions on small data sets.
"""

from slrlib.symbolic.argument.steps import argue
from slrlib.symbolic.derivations import Derivation, closed_form, derive
from slrlib.symbolic.errors import FalseStep, MissingCondition, StepError, UncheckableStep
from slrlib.symbolic.evaluation import evaluate
from slrlib.symbolic.layout import show
from slrlib.symbolic.moments import (
    CONSTANT_VARIANCE,
    MEAN_ZERO,
    UNCORRELATED,
    Assumption,
    Cov,
    E,
    Var,
)
from slrlib.symbolic.notation import (
    SSE,
    SSR,
    SST,
    Indicator,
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
    bracket,
    c,
    e,
    eps,
    h,
    i,
    j,
    k,
    r,
    s2,
    same,
    sequence,
    sigma,
    total,
)
from slrlib.symbolic.parsing import parse
from slrlib.symbolic.printing import latex
from slrlib.symbolic.quantities import define
from slrlib.symbolic.slips import Slip
from slrlib.symbolic.trees import n

__all__ = [
    "CONSTANT_VARIANCE", "MEAN_ZERO", "SSE", "SSR", "SST", "UNCORRELATED", "Assumption", "Cov",
    "Derivation", "E", "FalseStep", "Indicator", "MissingCondition", "Slip", "StepError", "Sxx",
    "Sxy", "Syy", "UncheckableStep", "Var", "X", "Xbar", "Y", "Ybar", "Yhat", "argue", "b0", "b1",
    "beta0", "beta1", "bracket", "c", "closed_form", "define", "derive", "e", "eps", "evaluate",
    "h", "i", "j", "k", "latex", "n", "parse", "r", "s2", "same", "sequence", "show", "sigma",
    "total",
]  # fmt: skip
