### Gaps that were imputed.

source = { $rows } of them with imputed values
filled = { $rows ->
    [one] { $rows } row has gaps, in { $columns }; they were imputed { $copies } times.
   *[other] { $rows } rows have gaps, in { $columns }; they were imputed { $copies } times.
  }
who-uses-what = The summaries below are of the observed values. Estimates and tests are pooled over the completed copies;
  checks and plotted points are of the first.

## The tables.

pooled = Pooled over { $copies } imputations by Rubin’s rules.
information = The gaps cost up to { $share } of a coefficient’s information (the fraction of missing information, for { $term }).
whole-fit = The test is Wald’s, pooled over the imputations. R², SD, deviance, AIC and BIC are from means over the
  completed copies, and any other figure is of the first.

## The method.

method = Assuming that values are missing at random, we imputed the gaps in the features { $copies } times by chained equations
  (numbers by Bayesian regression with resampled residuals, categories by logistic regression), from the target, the model’s other terms and any
  sizes, times and groups. For counts, curves and products, draws were weighted by the model’s likelihood.
method-pooling = Estimates were pooled by Rubin’s rules on Barnard and Rubin’s degrees of freedom, and joint tests by D1.
method-others = Checks, and any choice of model, used the first completed copy. For the models that predict, gaps were filled
  once from the other features, without the target.
