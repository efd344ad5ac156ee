"""The formulas and proofs of Chapter 17."""

from slrlib.exercises import Formula, Proof

KEYS = {
    "17.3": Proof(
        "sum (Yhat_i - u - v X_i)^2",
        "n (Ybar - u - v Xbar)^2 + Sxx (b1 - v)^2",
        names=["u", "v"],
        chapter=17,
    ),
    "17.4": Formula(
        "r^2",
        nonzero=["Syy", "Sxy"],
        mistakes={
            "1": "The two lines differ. The slope of $X$ on $Y$ is $S_{xy}/S_{yy}$, not $1/b_1$.",
            "1/r^2": "That is the ratio the other way up.",
            "Sxy/Syy": "That is the slope of $X$ on $Y$. Divide it by $1/b_1$.",
        },
    ),
    "17.6": Proof(
        "sum (Y_i - Ybar - v (X_i - Xbar))^2",
        "SSE + Sxx (v - b1)^2",
        names=["v"],
        chapter=17,
    ),
}
