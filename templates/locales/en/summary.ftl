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
means-along = { $is_adjusted ->
    [yes] Average { $subject } along { $feature }, adjusted for the other features, with the { $level } band.
   *[no] Average { $subject } along { $feature }, with the { $level } band.
  }
means-by-level = { $is_adjusted ->
    [yes] Average { $subject } by { $feature }, adjusted for the other features, with { $level } intervals.
   *[no] Average { $subject } by { $feature }, with { $level } intervals.
  }
observed-means = Grey squares are the plain averages of the rows.
means-by-unit = Average { $subject } in each { $feature }, from the lowest to the highest.
means-by-calendar = Average { $subject } by { $feature }, adjusted for the features.

predictions-classification = { $classes ->
    [2] ROC curve of { $model }, { $basis }.
   *[other] ROC curves of { $model }, { $basis }.
  } The further above the diagonal, the better the classes are told apart.
predictions-regression = Actual against predicted { $target } for { $model }, { $basis }.
  Good predictions lie along the diagonal.
