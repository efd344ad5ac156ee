"""True steps that use each of the checker's rules. The soundness test plants slips in them."""

import sympy as sp

from slrlib.symbolic import (
    CONSTANT_VARIANCE,
    MEAN_ZERO,
    SSE,
    SSR,
    SST,
    UNCORRELATED,
    Assumption,
    Cov,
    E,
    Indicator,
    Sxx,
    Sxy,
    Syy,
    Var,
    X,
    Xbar,
    Y,
    Ybar,
    Yhat,
    b0,
    b1,
    beta0,
    beta1,
    define,
    e,
    eps,
    h,
    i,
    j,
    n,
    r,
    s2,
    same,
    sequence,
    sigma,
    total,
)
from slrlib.symbolic import matrices as mx

SPREAD = [UNCORRELATED, CONSTANT_VARIANCE]
ALL = [MEAN_ZERO, *SPREAD]
u, v = sp.symbols("u v", real=True)
a, d, w, G = sequence("a"), sequence("d"), sequence("w", positive=True), Indicator("G")
g, ell = sp.Function("g"), sp.Symbol("l", integer=True)
FAN = [UNCORRELATED, Assumption("a fan", variance=sigma**2 * X[i] ** 2)]
WEIGHTED = [UNCORRELATED, Assumption("known weights", variance=sigma**2 / w[i])]


def product(factor):
    return sp.Product(factor, (i, 1, n))


def claim(left, right, assume=(), given=(), nonzero=()):
    return left, right, {"assume": assume, "given": given, "nonzero": nonzero}


def weighted(weight):
    """The weighted means, sum of squares, slope and residuals."""
    whole = define("W", total(weight))
    x_mean = define(r"\bar{X}_w", total(weight * X[i]) / whole)
    y_mean = define(r"\bar{Y}_w", total(weight * Y[i]) / whole)
    spread = define("S_w", total(weight * (X[i] - x_mean) ** 2))
    slope = define("b_1^w", total(weight * (X[i] - x_mean) * Y[i]) / spread)
    residual = define("e^w_{#1}", Y[i] - y_mean - slope * (X[i] - x_mean), i)
    return whole, x_mean, y_mean, spread, slope, residual


with sp.evaluate(False):
    W, Xw, Yw, Sw, b1w, ew = weighted(w[i])
    *_, S_fan, b1_fan, e_fan = weighted(1 / X[i] ** 2)
    origin = define(r"\tilde{b}", total(X[i] * Y[i]) / total(X[i] ** 2))
    n_A, n_B = define("n_A", total(G[i])), define("n_B", total(1 - G[i]))
    mean_A, mean_B = total(G[i] * Y[i]) / n_A, total((1 - G[i]) * Y[i]) / n_B
    count = define("m_{#1}", total(same(i, j), j), i)
    cell = define(r"\bar{Y}_{(#1)}", total(same(i, j) * Y[j], j) / count[i], i)
    levels = define("c", total(1 / count[i]))
    SSPE = define(r"\mathrm{SSPE}", total((Y[i] - cell[i]) ** 2))
    SSLF = define(r"\mathrm{SSLF}", total((cell[i] - Yhat[i]) ** 2))
    CURVE = Assumption("any curve", mean=g(X[i]))
    normal = sp.exp(-(eps[i] ** 2) / (2 * sigma**2)) / sp.sqrt(2 * sp.pi * sigma**2)

    SCALARS = {
        "standard deviation": claim(sp.sqrt(Var(b1)), sigma / sp.sqrt(Sxx), SPREAD),
        "of the intercept": claim(sp.sqrt(Var(b0)), sigma * sp.sqrt(1 / n + Xbar**2 / Sxx), SPREAD),
        "standardized residual": claim(
            Var(e[i] / sp.sqrt(1 - h[i, i])), sigma**2, SPREAD, nonzero=[1 - h[i, i]]
        ),
        "its deviation": claim(sp.sqrt(Var(e[j])), sigma * sp.sqrt(1 - h[j, j]), SPREAD),
        "their sum": claim(
            total(Var(e[i]) / (1 - h[i, i])), n * sigma**2, SPREAD, nonzero=[1 - h[i, i]]
        ),
        "t of a correlation": claim(
            b1 / sp.sqrt(s2 / Sxx), r * sp.sqrt(n - 2) / sp.sqrt(1 - r**2), nonzero=[SSE, Syy]
        ),
        "root of R squared": claim(sp.sqrt(SSR / SST), sp.Abs(r), nonzero=[Syy]),
        "root of the rest": claim(sp.sqrt(1 - r**2), sp.sqrt(SSE) / sp.sqrt(SST), nonzero=[Syy]),
        "absolute product": claim(sp.Abs(b1 * u), sp.Abs(Sxy) * sp.Abs(-u) / Sxx),
        "root of a square": claim(
            sp.sqrt(8 * u**2 + 16 * u * v + 8 * v**2), 2 * sp.sqrt(2) * sp.Abs(u + v)
        ),
        "Fisher's deviation": claim(sp.sqrt(1 / (n - 3)), 1 / sp.sqrt(n - 3)),
        "mean ratio": claim(Var(total(Y[i] / X[i]) / n), sigma**2 / n, FAN, nonzero=[X[i]]),
        "its mean": claim(
            E(total(Y[i] / X[i])), n * beta1 + beta0 * total(1 / X[i]), [MEAN_ZERO], nonzero=[X[i]]
        ),
        "long division": claim(
            total(a[i] / (a[i] + u)), n - u * total(1 / (a[i] + u)), nonzero=[a[i] + u]
        ),
        "sum of the indices": claim(total(i), n * (n + 1) / 2),
        "of their squares": claim(total((i - (n + 1) / 2) ** 2), n * (n**2 - 1) / 12),
        "constant product": claim(product(sigma), sigma**n),
        "of any sign": claim(product(u * a[i] ** 2), u**n * product(a[i]) ** 2),
        "exponent of a sum": claim(sp.exp(u + v), sp.exp(u) * sp.exp(v)),
        "of a half": claim(sp.exp(u / 2 + 1) ** 2, sp.exp(u + 2)),
        "of a logarithm": claim(sp.exp(u + 2 * sp.log(w[j])), w[j] ** 2 * sp.exp(u)),
        "any power": claim(w[j] ** u * w[j] ** (1 - u), w[j]),
        "likelihood": claim(
            product(normal),
            (2 * sp.pi * sigma**2) ** (-n / 2) * sp.exp(-total(eps[i] ** 2) / (2 * sigma**2)),
        ),
        "weighted variance": claim(Var(b1w), sigma**2 / Sw, WEIGHTED),
        "weighted covariance": claim(Cov(Yw, b1w), 0, WEIGHTED),
        "weighted s squared": claim(
            E(total(w[i] * ew[i] ** 2) / (n - 2)), sigma**2, [MEAN_ZERO, *WEIGHTED]
        ),
        "weighted is best": claim(
            Var(b1w + total(d[i] * Y[i])),
            Var(b1w) + sigma**2 * total(d[i] ** 2 / w[i]),
            WEIGHTED,
            given=[sp.Eq(total(d[i]), 0), sp.Eq(total(d[i] * X[i]), 0)],
        ),
        "rescaled errors": claim(Var(sp.sqrt(w[j]) * eps[j]), sigma**2, WEIGHTED),
        "weights from X": claim(Var(b1_fan), sigma**2 / S_fan, FAN, nonzero=[X[i]]),
        "their s squared": claim(
            E(total(e_fan[i] ** 2 / X[i] ** 2)),
            (n - 2) * sigma**2,
            [MEAN_ZERO, *FAN],
            nonzero=[X[i]],
        ),
        "origin": claim(Var(origin), sigma**2 / total(X[i] ** 2), SPREAD),
        "its bias": claim(E(origin), beta1 + beta0 * n * Xbar / (Sxx + n * Xbar**2), [MEAN_ZERO]),
        "its s squared": claim(
            E(total((Y[i] - origin * X[i]) ** 2)), (n - 1) * sigma**2, ALL, given=[sp.Eq(beta0, 0)]
        ),
        "two groups": claim(b1.subs(X, G), mean_A - mean_B, nonzero=[n_A, n_B]),
        "pooled squares": claim(
            SSE.subs(X, G),
            total(G[i] * (Y[i] - mean_A) ** 2) + total((1 - G[i]) * (Y[i] - mean_B) ** 2),
            nonzero=[n_A, n_B],
        ),
        "lack of fit": claim(SSE, SSPE + SSLF),
        "pure error": claim(E(SSPE), (n - levels) * sigma**2, [CURVE, *SPREAD]),
        "mean lack of fit": claim(E(SSLF), (levels - 2) * sigma**2, ALL),
        "no cross term": claim(total((Y[i] - cell[i]) * (cell[i] - Yhat[i])), 0),
        "within a level": claim(total(same(i, j) * (Y[j] - cell[j]) * X[j], j), 0),
        "line of the means": claim(total((X[i] - Xbar) * cell[i]) / Sxx, b1),
        "mean of the means": claim(total(cell[i]) / n, Ybar),
        "variance of a level": claim(Var(cell[j]), sigma**2 / count[j], SPREAD),
        "ties are transitive": claim(same(i, j) * same(j, ell), same(i, ell) * same(j, i)),
    }

    gram, M = mx.X.T @ mx.X, mx.I - mx.H
    D = mx.columns(a[i], d[i]).T.named(r"\mathbf{D}")
    V = mx.diagonal(w[i]).named(r"\mathbf{W}")
    wide, Z = mx.columns(1, X[i], a[i]), mx.columns(a[i])
    MATRICES = {
        "a second predictor": claim(
            ((wide.T @ wide).inv() @ wide.T @ mx.Y)[3],
            Z.T @ mx.e / (Z.T @ M @ Z),
            nonzero=[Z.T @ M @ Z],
        ),
        "X'X": claim(gram, mx.matrix([[n, total(X[i])], [total(X[i]), total(X[i] ** 2)]])),
        "its determinant": claim(mx.det(gram), n * Sxx),
        "its inverse": claim(
            gram.inv(), 1 / Sxx * mx.matrix([[total(X[i] ** 2) / n, -Xbar], [-Xbar, 1]])
        ),
        "X'Y": claim(mx.X.T @ mx.Y, mx.columns(1, X[i]).T @ mx.columns(Y[i])),
        "b": claim(mx.b, mx.matrix([[b0], [b1]])),
        "normal equations": claim(mx.X.T @ mx.e, 0),
        "hat entries": claim(mx.H, mx.square(h[i, j])),
        "one of them": claim(mx.H[j, j], h[j, j]),
        "a row of X": claim(
            mx.matrix([[1, X[i]]]) @ gram.inv() @ mx.matrix([[1], [X[j]]]), h[i, j]
        ),
        "idempotent": claim(mx.H @ mx.H, mx.H),
        "symmetric": claim(M.T @ M, M),
        "trace": claim(mx.trace(mx.H), 2),
        "trace of the rest": claim(mx.trace(M), n - 2),
        "SSE": claim(mx.Y.T @ M @ mx.Y, SSE),
        "unbiased": claim(E(mx.b), mx.beta, [MEAN_ZERO]),
        "variance": claim(Var(mx.b), sigma**2 * gram.inv(), SPREAD),
        "sandwich": claim(Var(mx.b), gram.inv() @ mx.X.T @ Var(mx.eps) @ mx.X @ gram.inv()),
        "residuals": claim(Var(mx.e), sigma**2 * M, SPREAD),
        "s squared": claim(E(mx.e.T @ mx.e / (n - 2)), sigma**2, ALL),
        "Gauss-Markov": claim(
            Var(mx.b + D @ mx.Y),
            Var(mx.b) + sigma**2 * D @ D.T,
            SPREAD,
            given=[mx.equal(D @ mx.X, 0)],
        ),
        "weighted": claim(((mx.X.T @ V @ mx.X).inv() @ mx.X.T @ V @ mx.Y)[2], b1w),
    }
