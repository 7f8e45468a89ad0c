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
features = { $count ->
    [one] { $count } feature
   *[other] { $count } features
  }
weighted = weighted by { $column }
clustered = clustered by { $column }
ordered = ordered by { $column }

## Concerns.

read-with-care = Read with care
concern = <b>{ $check }.</b>
also-flagged = Also flagged, less seriously: { $checks }.

## The figure's caption.

sole-fit-classification = Fitted probability against { $feature }. Dots are observed shares, and should follow the curve.
sole-fit-regression = { $is_refit ->
    [yes] The refit,
   *[no] The fit,
  } with { $level } bands for the mean (blue) and for single rows (grey). Points should scatter evenly about it.
predictions-classification = { $classes ->
    [2] ROC curve of { $model }, { $basis }.
   *[other] ROC curves of { $model }, { $basis }.
  } The further above the diagonal, the better the classes are told apart.
predictions-regression = Actual against predicted { $target } for { $model }, { $basis }.
  Good predictions lie along the diagonal.
