# Rscript r_reference.R, in this folder: writes r_reference.json from the data sets in slrlib.
suppressMessages({library(sandwich); library(jsonlite)})

sources <- c(handspan = "MASS::survey", macdonell = "datasets::crimtab", cars = "datasets::cars",
  faithful = "datasets::faithful", mammals = "MASS::mammals",
  setNames(rep("datasets::anscombe", 4), paste0("anscombe", 1:4)))

describe <- function(name) {
  data <- read.csv(file.path("../../slrlib/data", paste0(name, ".csv")))
  x <- data[[1]]; y <- data[[2]]
  m <- lm(y ~ x); s <- summary(m); table <- s$coefficients
  first_rows <- function(values) unname(head(values, 5))
  robust <- function(type) {
    se <- sqrt(diag(suppressWarnings(vcovHC(m, type = type))))
    list(intercept = se[[1]], slope = se[[2]])
  }
  predict_at <- function(x0) {
    ends <- function(kind) unname(predict(m, data.frame(x = x0), interval = kind)[1, -1])
    list(x = x0, fit = unname(predict(m, data.frame(x = x0))),
      confidence95 = ends("confidence"), prediction95 = ends("prediction"))
  }
  list(source = sources[[name]], x = names(data)[1], y = names(data)[2], n = length(x),
    intercept = table[1, 1], slope = table[2, 1],
    se_intercept = table[1, 2], se_slope = table[2, 2],
    t_intercept = table[1, 3], t_slope = table[2, 3],
    p_intercept = table[1, 4], p_slope = table[2, 4],
    sigma = s$sigma, r2 = s$r.squared, F = s$fstatistic[[1]],
    ci95_intercept = unname(confint(m)[1, ]), ci95_slope = unname(confint(m)[2, ]),
    leverage = first_rows(hatvalues(m)), cooks_distance = first_rows(cooks.distance(m)),
    rstandard = first_rows(rstandard(m)), rstudent = first_rows(rstudent(m)),
    hc_se = sapply(paste0("HC", 0:3), robust, simplify = FALSE),
    predict = lapply(signif(c(median(x), max(x) + diff(range(x)) / 4), 4), predict_at))
}

meta <- list(R = R.version.string,
  sandwich = format(packageVersion("sandwich")), MASS = format(packageVersion("MASS")),
  notes = paste(
    "leverage, cooks_distance, rstandard (internally studentised), rstudent (externally):",
    "first five rows. null: undefined (anscombe4 has a leverage of 1). A p of 0 has underflowed.",
    "handspan: rows complete in the two columns used."))
sets <- sapply(names(sources), describe, simplify = FALSE)

# jsonlite rounds to 15 digits, and a double needs 17.
exactly <- function(values) {
  text <- ifelse(is.finite(values), sprintf("%.17g", values), "null")
  structure(if (length(text) == 1) text else sprintf("[%s]", toString(text)), class = "json")
}
sets <- rapply(sets, exactly, classes = "numeric", how = "replace")
write_json(list(meta = meta, sets = sets), "r_reference.json",
  auto_unbox = TRUE, json_verbatim = TRUE, pretty = 1)
