# Simulates the tables in this folder and writes R's answers for them: Rscript make_answers.R
# Needs car, jsonlite, lmtest, nnet and sandwich. Never replace an answer with regreport's own output.
suppressPackageStartupMessages({ library(car); library(lmtest); library(sandwich) })
set.seed(1)

n <- 150
plots <- data.frame(
  soil = sample(c("clay", "loam", "sand"), n, TRUE), rain = round(rlnorm(n, 6, 0.4)), feed = round(runif(n, 0, 9), 1),
  farm = rep(1:30, 5), day = 1:n, precision = round(runif(n, 0.5, 4), 2)
)
plots$water <- plots$rain + 10 * plots$feed
plots$harvest <- with(plots, round(
  30 + 0.02 * rain + 0.8 * feed + 3 * (soil == "loam") + rnorm(30)[farm] + rnorm(n) * 2 / sqrt(precision), 2
))
plots$feed[c(7, 90)] <- NA
write.csv(plots, "plots.csv", row.names = FALSE, quote = FALSE, na = "")

n <- 240
visits <- data.frame(arm = sample(c("control", "treated"), n, TRUE), age = round(runif(n, 20, 80)))
odds <- with(visits, -3 + 0.05 * age + 1.1 * (arm == "treated"))
visits$cured <- ifelse(runif(n) < plogis(odds), "yes", "no")
visits$ward <- c("a", "b", "c")[max.col(cbind(0, odds, -odds / 2) - log(-log(matrix(runif(3 * n), n))))]
write.csv(visits, "visits.csv", row.names = FALSE, quote = FALSE)

plots <- read.csv("plots.csv", stringsAsFactors = TRUE)
visits <- read.csv("visits.csv", stringsAsFactors = TRUE)

spelled <- function(terms) sub("(Intercept)", "Intercept", gsub("(soil|arm)([a-z]+)", "\\1[\\2]", terms), fixed = TRUE)

coefficients_of <- function(fit, robust, robust_df = df.residual(fit)) {
  table <- coef(summary(fit))
  ends <- if (inherits(fit, "glm")) confint.default(fit) else confint(fit)
  tested <- coeftest(fit, robust, df = robust_df)
  data.frame(
    term = spelled(rownames(table)), estimate = table[, 1], std_error = table[, 2], statistic = table[, 3],
    p_value = table[, 4], ci_low = ends[rownames(table), 1], ci_high = ends[rownames(table), 2],
    robust_std_error = tested[, 2], robust_p_value = tested[, 4], row.names = NULL
  )
}

linear <- function(fit, robust = vcovHC(fit, "HC3"), ...) {
  s <- summary(fit)
  list(
    coefficients = coefficients_of(fit, robust, ...), r2 = s$r.squared, adj_r2 = s$adj.r.squared, sigma = s$sigma,
    f_statistic = unname(s$fstatistic[1]), aic = AIC(fit), bic = BIC(fit), rows = nobs(fit)
  )
}

as_test <- function(test) list(statistic = unname(test$statistic), p_value = test$p.value)

plain <- lm(harvest ~ soil + rain + feed, plots)
tests <- Anova(plain)[1:3, ]
top <- names(sort(cooks.distance(plain), decreasing = TRUE))[1:5]
features <- c("soil", "rain", "feed")
binary <- glm(cured ~ arm + age, binomial, visits, control = glm.control(1e-14))
several <- nnet::multinom(ward ~ arm + age, visits, reltol = 1e-16, maxit = 1000, trace = FALSE)

cases <- list(
  plain = list(
    file = "plots.csv", options = list(target = "harvest", features = features),
    inference = c(linear(plain), list(anova_type2 = data.frame(
      feature = rownames(tests), statistic = tests$`F value`, df = tests$Df, p_value = tests$`Pr(>F)`
    ))),
    diagnostics = list(
      vif = data.frame(feature = features, gvif = unname(vif(plain)[, 1])), breusch_pagan = as_test(bptest(plain)),
      reset = as_test(resettest(plain)), durbin_watson = unname(dwtest(plain)$statistic),
      top_cooks = data.frame(
        row = as.integer(top), cooks_distance = unname(cooks.distance(plain)[top]),
        leverage = unname(hatvalues(plain)[top]), studentized_residual = unname(rstudent(plain)[top])
      )
    )
  ),
  aliased = list(
    file = "plots.csv", options = list(target = "harvest", features = c("rain", "feed", "water")),
    inference = c(linear(lm(harvest ~ rain + feed, plots)), list(aliased = I("water")))
  ),
  formula = list(
    file = "plots.csv", options = list(formula = "log(harvest) ~ soil * feed + log(rain)"),
    inference = linear(lm(log(harvest) ~ soil * feed + log(rain), plots))
  ),
  weighted = list(
    file = "plots.csv", options = list(target = "harvest", features = features, weights = "precision"),
    inference = linear(update(plain, weights = precision))
  ),
  clustered = list(
    file = "plots.csv", options = list(target = "harvest", features = features, group = "farm"),
    inference = linear(plain, vcovCL(plain, ~farm, type = "HC1"), robust_df = 29)
  ),
  in_time = list(
    file = "plots.csv", options = list(target = "harvest", features = features, time = "day"),
    inference = linear(plain, NeweyWest(plain, lag = 4, prewhite = FALSE))
  ),
  two_classes = list(
    file = "visits.csv", options = list(target = "cured", exclude = "ward"),
    inference = list(
      coefficients = coefficients_of(binary, vcovHC(binary, "HC0"), Inf), deviance = deviance(binary),
      null_deviance = binary$null.deviance, aic = AIC(binary), bic = BIC(binary)
    )
  ),
  three_classes = list(
    file = "visits.csv", options = list(target = "ward", exclude = "cured"), tolerance = 1e-5,
    inference = list(
      coefficients = data.frame(
        class = rep(c("b", "c"), each = 3), term = spelled(colnames(coef(several))), estimate = c(t(coef(several))),
        std_error = c(t(summary(several)$standard.errors))
      ),
      deviance = deviance(several), aic = AIC(several)
    )
  )
)
jsonlite::write_json(list(made_with = R.version.string, cases = cases), "answers.json", auto_unbox = TRUE, digits = I(15), pretty = TRUE)
