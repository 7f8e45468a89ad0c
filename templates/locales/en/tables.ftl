### The tables that the short forms share with the report.

## Checks.

checks = Checks of the data and the fit.
check = Check
result = Result

## Scores.

scores-mse = Errors in the units of { $target }. The recommended model is in bold.
scores-log_loss = Log loss, Brier score, AUC and accuracy. The recommended model is in bold.
model = Model
# A metric's heading, where its name is too wide.
metric = { $metric ->
    [log_loss] Loss
    [accuracy] Acc.
   *[other] { $name }
  }
short-scores = Models (* recommended)
short-head-train = Train { $metric }
short-head-cv = CV { $metric }
short-head-test = Test { $metric }
short-metric = { $metric ->
    [log_loss] loss
   *[other] { $name }
  }

## Coefficients.

ordinary = OLS coefficients for { $target } on { $rows } rows.
weighted = Weighted least-squares coefficients for { $target } on { $rows } rows.
log-odds = { $is_firth ->
    [yes] Log odds of { $outcome } against { $baseline }, with Firth’s correction, on { $rows } rows.
   *[no] Log odds of { $outcome } against { $baseline } on { $rows } rows.
  }
robust-kind = { $kind ->
    [hc0] Robust errors are HC0.
   *[other] Robust errors are { $name }.
  }
per-explained = Odds ratios are for the amount under “Per”.
standardised-explained = “Std.” is in standard deviations of the target and of the term.
first-terms = The first { $shown } of { $total } are shown; the JSON has all.
term = Term
estimate = Estimate
error = Error
per = Per
odds-ratio = Odds ratio
interval = { $level } interval
p = p
robust-error = Robust error
robust-p = Robust p
standardised = Std.
vif = VIF
class-against = <i>{ $name } against { $baseline }</i>
reference-level = reference level
aliased = { $is_exact ->
    [yes] aliased
   *[no] aliased: determined exactly by the terms above
  }

## The fit as a whole.

whole-fit = The fit as a whole.
whole-fit-through-origin = The fit as a whole. Without an intercept, R² is measured from zero and is not comparable with the usual one.
whole-fit-by-likelihood = The fit as a whole. p is for the likelihood-ratio test against no features.
deviance = Deviance
null-deviance = Null deviance
adjusted-r2 = Adjusted R²
residual-sd = Residual SD
f = F
df = Degrees of freedom
both-df = { $model } and { $residual }
aic = AIC
bic = BIC
