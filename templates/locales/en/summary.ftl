### Page one's frame. Its paragraphs are in accuracy.ftl, recommendation.ftl and associations.ftl.

## The line under the title.

rows-read = { $count ->
    [one] { $count } row read
   *[other] { $count } rows read
  }
totals = { $count ->
    [one] { $count } of them a total
   *[other] { $count } of them totals
  }
rows-used = { $count } used
standing-for = standing for { $cases }
features = { $count ->
    [one] { $count } feature
   *[other] { $count } features
  }
weighted = weighted by { $column }
clustered = clustered by { $column }
ordered = ordered by { $column }

## Its parts.

survival = <b>These look like survival times, so no association is stated.</b>
prediction = How well it can be predicted

## Concerns.

read-with-care = Read with care
concern = <b>{ $check }.</b>
also-flagged = Also flagged, less seriously: { $checks }.

## The figure's caption.

sole-probability = Fitted probability against { $feature }. Dots are observed shares, and should follow the curve.
sole-fit = The fit, with { $level } bands for the mean (blue) and for single rows (grey). Points should scatter evenly about it.
sole-mean = The fit, with the { $level } band for its mean. Points should scatter about the curve.
outliers-drawn = Black points are the outliers, which it leaves out.

probability = probability of { $event }
fit-along = { $has_others ->
    [yes] Fitted { $subject } along { $feature }, with all else at its average, and the { $level } band.
   *[no] Fitted { $subject } along { $feature }, with the { $level } band.
  }
fit-by-level = { $has_others ->
    [yes] Fitted { $subject } by { $feature }, with all else at its average, and { $level } intervals.
   *[no] Fitted { $subject } by { $feature }, with { $level } intervals.
  }
commonest-levels = Only { $count } levels are shown: those quoted and the commonest.
partial-residuals = { $has_others ->
    [yes] Grey points are rows, adjusted likewise; they should scatter evenly about the fit.
   *[no] Grey points are rows, and should scatter evenly about the fit.
  }
observed = Observed { $target } against { $feature }, not adjusted for anything. Orange marks the local mean, where there are rows enough.
shares = Observed class shares against { $feature }, not adjusted for anything. A flat line would mean no association.

predictions-classification = { $classes ->
    [2] ROC curve of { $model }, { $basis }.
   *[other] ROC curves of { $model }, { $basis }.
  } The further above the diagonal, the better the classes are told apart.
predictions-regression = Actual against predicted { $target } for { $model }, { $basis }.
  Good predictions lie along the diagonal.
