### The method.

regressed = We regressed { $target } on { $features } by { $estimator }, using { $cases }.
with-powers = { $features }, with powers up to { $degree },
ordinary = ordinary least squares
weighted = weighted least squares
logistic = logistic regression
multinomial = multinomial logistic regression
firth = { $estimator } with Firth’s correction
through-origin = { $estimator } through the origin
all-cases = { $used } complete cases
some-cases = { $used } complete cases of { $read }

## Standard errors.

reported = We report { $errors }, and state an association only where both give p&nbsp;&lt;&nbsp;{ $alpha }
  after Holm’s correction across features.
errors = classical and { $robust } standard errors
errors-cluster = { $errors } ({ $clusters } clusters of { $group }; t on { $df } degrees of freedom)
errors-hac = { $errors } (Bartlett weights, { $lags })
lags = { $count ->
    [one] { $count } lag
   *[other] { $count } lags
  }
lags-of-periods = { $lags } of { $periods } periods, each summed

## Prediction.

compared = We compared { $models } models by { $design }, and chose the simplest that was not clearly worse than the best:
  by over 1% in loss and two standard errors of the paired differences
  (or, for a gap over 10%, of those in { $steadier_loss }).
cross-validation = { $folds }-fold cross-validation on { $rows } training rows
split = { $kind ->
    [stratified] stratified by class
    [group] keeping groups whole
    [time] always predicting later rows from earlier ones
   *[other] {""}
  }
nested = with tuning repeated inside each fold
steadier-than-mse = absolute error
steadier-than-log_loss = Brier score
training-test = An overall test on the training rows (p &lt; 0.001) also counted against the baseline.
held-out = A further { $rows } rows were held out for reporting only.
exact-intervals = Prediction intervals for new rows are the exact ones of OLS.
conformal-intervals = { $is_sampled ->
    [yes] Prediction intervals for new rows are conformal, from out-of-fold residuals of a seeded sample of about 20,000 rows.
   *[no] Prediction intervals for new rows are conformal, from out-of-fold residuals.
  }

## Running it again.

release = The analysis used regreport { $version } with seed { $seed }.
file-hash = File SHA-256: { $hash }.
table-hash = Table SHA-256: { $hash }.
versions = Versions: { $versions }.
verify = This document carries its results as JSON. To check it against the data, run <code>regreport verify REPORT DATA</code>.
