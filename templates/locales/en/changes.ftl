### Two reports compared, by `regreport diff`.

title = What changed
source = From { $old } to { $new }

## The same analysis twice.

nothing = Nothing changed: the data, the settings and the results are the same.
nothing-but-text-unread = The data, the settings and the results are the same. The visible text was not compared,
  as the two are in different formats; <code>regreport verify</code> checks it.
results-differ = <b>The data and the settings are the same, but some results differ.</b>
text-differs = <b>The data and the settings are the same, but the visible text differs.</b>
may-be-edited = One of the two may have been edited; <code>regreport verify</code> tells which.
other-file = The table came from another file, which explains a different name, hash or line number.
value = { $place }: { $old } before, { $new } now.
edit = “{ $old }” now reads “{ $new }”.

## Conclusions.

target = <b>The target changed</b> from { $old } to { $new }, so the estimates are not comparable.
target-with-classes = { $target } (classes { $classes })

conclusions = Conclusions
claim-reversed = { $direction ->
    [positive] <b>{ $feature }</b>: the association reversed, and is now positive.
    [negative] <b>{ $feature }</b>: the association reversed, and is now negative.
   *[mixed] <b>{ $feature }</b>: the association reversed.
  }
claim-new = { $direction ->
    [positive] <b>{ $feature }</b>: now stated as associated (positive).
    [negative] <b>{ $feature }</b>: now stated as associated (negative).
   *[mixed] <b>{ $feature }</b>: now stated as associated.
  }
claim-withdrawn = <b>{ $feature }</b>: no longer stated as associated.
claim-left_out = <b>{ $feature }</b>: was stated as associated, and is no longer in the model.
claim-reshaped = <b>{ $feature }</b>: now described as { $new } rather than { $old }.
shape-slope = a straight line
shape-curve = a curve
shape-doubling = a logarithmic curve
shape-interaction = an interaction
shape-levels = a difference between levels
shape-unit = a share of the variation
shape-identity = part of an exact formula
recommended = The recommended model changed from { $old } to <b>{ $new }</b>.
check = <b>{ $check }</b> check: { $old } before, { $new } now.
check-of-features = <b>{ $check }</b> check: { $old } before, { $new } now ({ $features }).
none-flipped = { $same_target ->
    [yes] No stated association, check or recommendation flipped.
   *[no] No check or recommendation flipped.
  }

## The model that page one describes.

reported = The reported model
one-unchosen = One report is from a release that did not choose a reported model, and read its associations from another fit.
  They can differ for that reason alone.
family = <b>The family changed</b> from { $old } to { $new }.
family-name = { $family ->
    [gaussian] least squares
    [binomial] binomial
    [multinomial] multinomial
    [poisson] Poisson
    [negbin] negative binomial
    [cox] Cox regression
   *[other] { $family }
  }
decision-added = Now adopted: { $what }.
decision-removed = No longer adopted: { $what }.
decision = { $kind ->
    [frequency] { $subjects } as the number of cases in a row
    [survival] { $subjects } as a follow-up
    [duplicates] leaving out duplicate rows
    [trials] successes out of trials ({ $subjects })
    [failures] { $subjects } as the failures
    [exposure] { $subjects } as the exposure
    [leak] setting aside { $subjects }, as made from the target
    [unit] errors clustered by { $subjects }
    [labels] setting aside { $subjects }, as labels
    [codes] { $subjects } as categories
    [family] another family ({ $subjects })
    [logs] another scale for { $subjects }
    [random] random effects for { $subjects }
    [absorb] comparing within each { $subjects }
    [outliers] leaving out the outliers (data rows: { $subjects })
    [curve] curves or products in { $subjects }
    [time] errors that allow for time
    [twins] setting aside { $subjects }, as other features in another form
    [nested] not holding { $subjects } fixed
    [redundant] leaving out { $subjects } as redundant
    [thin_levels] not holding { $subjects } fixed, for the many levels
    [firth] Firth’s estimates for separated classes
    [fill] typical values for the gaps in { $subjects }
    [gaps_as_level] the gaps in { $subjects } as a level
    [gappy] setting aside { $subjects }, for the gaps
    [impute] filling in the gaps in { $subjects }
    [piles] setting a far-off value in { $subjects } apart
    [odd_values] leaving out odd values (data rows: { $subjects })
   *[other] { $kind }
  }
same-model = Its family, its decisions and its terms are the same.
other-scale = Its estimates are on another scale, and are not set side by side.
moved = Estimates that changed: { $moved } of the { $count } in both fits.

## Data and settings.

inputs = Data and settings
data = { $changed ->
    [yes] The data changed.
   *[no] The data is the same.
  }
data-in-other-file = { $changed ->
    [yes] The data changed ({ $old } before, { $new } now).
   *[no] The data is the same ({ $old } before, { $new } now).
  }
data-frame = a DataFrame
count-rows_read = Rows read: { $old } before, { $new } now.
count-rows_used = Rows used: { $old } before, { $new } now.
column = Column { $name }: { $old } before, { $new } now.
role-target = target
role-numeric = numeric
role-categorical = categorical
role-group = group
role-time = time
role-event = event
role-entry = start
role-hazard_strata = strata
role-weights = weights
role-exposure = exposure
role-trials = trials
role-failures = failures
role-survey_weights = sampling weight
role-strata = strata
role-frequency = frequency
role-random = random effects
role-absorbed = absorbed
role-excluded = excluded
role-absent = absent
more-columns = { $count } more columns changed.
setting = Setting { $name }: { $old } before; { $new } now.
not-set = not set
terms-added = Terms added: { $terms }.
terms-removed = Terms removed: { $terms }.
version = Version of { $name }: { $old } before, { $new } now.

## Estimates.

estimates = Estimates
estimates-reported = Estimates of the reported model
estimates-plain = Estimates of the plain model
all-terms = Terms in both fits with their intervals, those that moved most first.
some-terms = Terms in both fits with their intervals, those that moved most first ({ $shown } of { $count }).
shift-unit = The shift is in old standard errors.
errors = <b>The kind of errors changed</b> from { $old } to { $new }, which by itself changes the intervals.
errors-by = { $errors } (by { $column })
other-meaning = Adding or removing a term changes what the others mean.
with-interval = { $value } ({ $low } to { $high })
term = Term
old = Old
new = New
shift = Shift
figure = Old and new estimates with their intervals. Where a revision changes little, each pair lines up.
axis = Estimate, in old standard errors

## Prediction.

prediction = Prediction
scores = Cross-validated { $metric }, on the same rows and folds.
model = Model
no-scores = There are no held-out scores to compare.
other-target = The scores are not comparable, and are not shown: the two reports differ in their target.
error-name = { $loss ->
    [log_loss] log loss
   *[mse] RMSE
  }
accuracy-worse = <b>The predictions are clearly worse:</b> the held-out { $metric } rose from { $old } to { $new }.
accuracy-better = <b>The predictions are clearly better:</b> the held-out { $metric } fell from { $old } to { $new }.
accuracy-unclear = <b>The predictions may be worse:</b> the held-out { $metric } rose from { $old } to { $new }, which could be chance.
rows-differ = The rows differ, so each score is on its own report's rows.
own-scores = { $same_rows ->
    [yes] The model that predicts, on the same held-out rows.
   *[no] The model that predicts, on each report's own held-out rows. The rows differ, or their weights or folds do.
  }
scored-on = Scored on
part = { $part ->
    [test] test rows
   *[cv] folds
  }
loss-ratio = The { $loss ->
    [log_loss] log loss
   *[mse] mean squared error
  } is { $ratio } times what it was{ $bounded ->
    [yes] {" "}(95% interval { $low } to { $high }).
   *[no] .
  }
other-measure = These scores are not comparable: they differ in their weights or sizes, or have no intervals.

## The effect.

effect = The effect
effect-changed = <b>The conclusion about { $features } has changed.</b>
effect-same = The conclusion is the same: what was clear still is, and nothing else has become so.
effect-other-question = The two reports do not make all the same comparisons.
effect-measure = Each { $new }, with its interval.
effect-measures = Each old { $old } and new { $new }, with its interval.
comparison = Comparison
effect-within = { $name }, where { $by } is { $given }
effect-difference = { $name }, { $by } { $given } vs { $baseline }
effect-absent = not asked
effect-tested = { $estimate }, { $p_value }

## Several formulas.

specifications = Models side by side
formula-added = Added: <code>{ $formula }</code>.
formula-removed = Removed: <code>{ $formula }</code>.
formula-moved = Changed: <code>{ $formula }</code>.
moved-most = { $count ->
    [one] One estimate moved: { $term }, from { $old } to { $new }.
   *[other] { $count } estimates moved, among them { $term }, from { $old } to { $new }.
  }
nested-test = Its test against the model before had { $old }, and now has { $new }.
test-flipped = The test of <code>{ $formula }</code> against the model before has another result.
