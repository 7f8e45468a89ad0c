### Page one: how well the target can be predicted. Each meaning follows its figure.

heading = How well { $target } can be predicted
points = { $number }&nbsp;points
median = { $has_unit ->
    [yes] { $unit } is the typical miss
   *[no] is the typical miss
  }: half are smaller, and 95% are under { $most }
r2 = of the differences between rows are explained (R²)
no-r2 = of the differences between rows are explained (R²), although the model beats a fixed guess
rmse = RMSE, an average that stresses large misses; { $baseline } without a model
event = { $target }&nbsp;=&nbsp;{ $level }
caught = tested cases of { $event }{ $rule ->
    [threshold] {" "}are caught, by flagging any chance of { $chance } or more
    [likelier] {" "}are caught, by flagging any chance over 50%
   *[likeliest] , the rarest, are caught
  }
false-alarms = rows flagged as { $event } are false alarms
no-alarms = false alarms, as { $event } { $has_threshold ->
    [yes] never reaches that chance
   *[no] is never the likeliest outcome
  }
rarer-class = Of the { $cases } cases of the rarer { $other }, { $caught } are predicted rightly{ $is_chosen ->
    [yes] {""}
   *[no] ; <code>{ $option }</code> makes the report about those
  }.
top-tenth = of the cases of { $event } are among the 10% of rows rated likeliest
accuracy = of predictions are right; { $baseline } without a model
source = Tested on { $split ->
    [time] later rows
   *[other] rows
  } that the model had not seen. Method: { $model }.
other-model = As asked, new rows are predicted with { $model } instead.
predictions-chart = Actual against predicted { $target }. Good predictions lie along the diagonal.
gains-chart = The share of cases that are caught by going through the rows from the likeliest down. Guessing follows the diagonal.
exact = The other columns give { $target } exactly, so that is arithmetic, and no prediction. One of them may have been worked out from it.
not-later = They lie among the others in time, so later rows may be predicted far less well.
mostly-zero = { $target } is 0 in over half of the rows, which makes the typical miss small.
extreme = A few extreme values of { $target } dominate R² and RMSE.
