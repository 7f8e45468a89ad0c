### What the command prints around a summary.

## Progress.

starting = Starting
predicting = Predicting
typing = Typing the columns
searching = Trying other models
drawing = Drawing
laying-out = Laying out the PDF
scoring = Scoring the models
reading = Reading
fitting = Fitting
checking = Checking
imputing = Imputing
reading-rows = Reading: { $rows } rows
fitting-model = Fitting: { $model }
predicting-rows = Predicting: { $rows } rows

## What was done.

wrote = Wrote { $file }
predicted = Predicted { $target } with { $model }. { $counts }.
count-rows = Rows: { $count }
count-filled = with gaps filled in: { $count }
count-extrapolated = outside the data's range: { $count }
count-unpredicted = not predicted: { $count }
see-note = See the note column.
