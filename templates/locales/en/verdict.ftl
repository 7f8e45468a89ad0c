### The verdict of page one, and its one reason. The reader is no statistician.

holds = <b>{ $subject ->
    [result] The result holds.
    [predictions] The predictions hold up.
   *[findings] The findings hold.
  }</b>
care = <b>{ $subject ->
    [result] The result holds, with care.
    [predictions] Use the predictions with care.
   *[findings] The findings hold, with care.
  }</b>
unreliable = <b>{ $subject ->
    [result] Do not rely on this result.
    [predictions] Do not rely on these predictions.
   *[findings] Do not rely on these findings.
  }</b>
exact = <b>This is arithmetic, not a discovery.</b> It shows how the columns were computed, and says nothing of causes.
nothing = <b>Nothing is established.</b> A real link could still be too weak for these rows to show.
unsized = <b>Take the link with care.</b> These rows cannot say how large it is.
in-other-models = All other models that were tried agree.
no-doubt = { $subject ->
    [result] It stands out from chance, and no check overturns it.
   *[findings] They stand out from chance, and no check overturns them.
  }
no-proof = A difference within the range below remains possible, and so does none.
tested = They were scored on rows that the model had not seen.
survival = { $is_sure ->
    [yes] { $duration } and { $event } record a follow-up that can end before its event, which the models here ignore.
   *[no] If { $duration } is a follow-up that can end before { $event } happens, the models here mislead.
  }
leak = The answer may be built in: { $features } all but gives { $target } away.
duplicates = { $count ->
    [one] { $count } row repeats
   *[other] { $count } rows repeat
  } earlier ones, which overstates the evidence.
unweighted = The file weights its cases by { $column }, and this analysis does not.
dependent-clustered = Rows with the same { $column } are related, so the sizes are less certain than the ranges below say.
dependent-serial = Each row follows from the last along { $column }, so the sizes are less certain than the ranges below say.
trending = The rows follow each other { $is_file ->
    [yes] down the file
   *[no] along { $column }
  }, and things that drift together can look linked.
imputed = Over a quarter of the values of { $columns } were blank, and had to be estimated.
given-up = Too many blanks kept { $columns } out of the model.
rows-lost = Blanks kept { $share } of the rows out, and those may differ.
separated = In part of the data { $target } never varies, so the sizes are rough.
few-rows = { $is_of_class ->
    [yes] The rarer outcome has only { $rows } rows, which is few for this model.
   *[no] There are only { $rows } rows, which is few for this model.
  }
few-units = The rows come from only { $count } values of { $unit }, so the ranges may be too narrow.
tiny-group = One of the compared groups has only { $count ->
    [one] a single { $unit }
   *[other] { $count } values of { $unit }
  }, too few to tell a difference from chance.
classical = As was asked, the ranges ignore the uneven scatter of the rows, and may be too narrow.
pile = In { $share } of the rows, { $target } is exactly { $limit }, so the averages mix two kinds of row.
uneven-levels = The links are not the same at every level of { $target }, so the sizes are averages.
influential = { $rows ->
    [one] A single row sways
   *[other] { $rows } rows sway
  } the model.
companions = They assume that { $columns } { $count ->
    [one] is no result or other measure of { $target }. If it is
   *[other] are no results or other measures of { $target }. If they are
  }, other columns matter instead: { $instead }.
outliers = The size for { $feature } depends on leaving out extreme rows.
fragile = In another reasonable model, the link with { $feature } { $is_reversed ->
    [yes] goes the other way.
   *[no] is not clear.
  }
caveat-reverses = The direction for { $features } depends on holding the other columns fixed.
caveat-moved = A few rows sway the size for { $features }.
caveat-collinear = Other columns overlap with { $features }, so the credit is hard to divide.
caveat-bends = The model misses part of the pattern in { $features }, so the sizes are approximate.
pre-trend = Differences show before the event too, so it may not be what made them.
no-estimate = These rows give no size for { $feature }.
doubt = It looks clear, but { $why }.
other-conclusion = Refitted { $how }, the conclusion changes.
adjuster = The conclusion on { $feature } changes if { $adjuster } is not held fixed.
untested = No rows could be kept aside to test them.
no-better = No model is clearly better than always giving the same guess.
unsteady = { $is_worse ->
    [yes] They did worse in a second test on other unseen rows, so expect less than the figures below.
   *[no] They did better in a second test on other unseen rows, so the figures below are rough.
  }
miscalibrated = The predicted chances rank the rows, but are off as literal chances.
dependent-scores = The rows are related through { $column }, so new cases may be predicted less well than below.
survives = The direction stands all the same.
unadjusted = The link with { $features } is that of the raw rows, and other columns may account for it.
shared-periods = Every { $unit } shares each period’s ups and downs, so the sizes for { $features } are less certain than the ranges below say.
perhaps-weighted = If { $column } holds a survey’s weights, they describe these rows and not the population.
alike = { $count } rows are the same as earlier ones. If they are copies, the evidence is overstated.
