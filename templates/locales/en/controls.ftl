### The controls of the options. An option without a label here shows its name and its line of --help.

## The target.

label-target = Target
label-task = Kind of target
choice-task-regression = A number
choice-task-classification = Classes
label-order = Order of levels
hint-order = From the lowest, as in size=S,M,L
label-weights = Precision weight
label-exposure = Size
label-trials = Out of
label-failures = Failures
hint-failures = The column that counts the other outcome
label-frequency = Frequency
label-survey_weights = Survey weight
label-family = Kind of model
choice-family-gaussian = Least squares
label-firth = Firth’s estimates for separated classes

## The features.

label-features = Only these features
label-exclude = Left out
label-categorical = Category
label-reference = Reference level
hint-reference = The level that the others are compared with, as in zone=north
label-effect = Effect of interest
label-by = Subgroups
hint-by = Gives the effect within each level of this column
label-formula = Formula
hint-formula = In place of the target and features, as in log(price) ~ area * zone. Several are compared
label-degree = Highest power of each number
label-intercept = Fit an intercept

## Units, time and events.

label-absorb = Fixed effects
label-random = Random effects
hint-random = A column, or a term such as (1 + x | unit)
label-event = Event
label-event_level = Values that are the event
label-entry = Start time
label-group = Unit
label-time = Time
label-strata = Strata

## The rows.

label-subset = Only these rows
hint-subset = A column and its level, as in sex=female
label-drop_rows = Rows to leave out
hint-drop_rows = Numbered from 1, as under First rows
label-drop_duplicates = Keep only the first of identical rows
label-missing = Rows with blanks
choice-missing-auto = Keep where it matters
choice-missing-complete = Leave out
choice-missing-impute = Estimate the blanks
label-gaps_as_level = Blanks that do not apply
hint-gaps_as_level = Columns in which a blank means “none” or “does not apply”
label-fill = Blanks to fill
hint-fill = Columns whose blanks get a typical value

## Predictions.

label-purpose = Purpose
choice-purpose-explain = Explain
choice-purpose-predict = Predict
choice-purpose-both = Both
label-models = Models to compare
choice-models-default = The usual ones
choice-models-all = All
label-use = Model that predicts
label-threshold = Probability that counts as yes
label-segments = Score within each level of
label-horizon = Periods to forecast
label-survival_time = Give the chance of lasting until
label-max_degree = Highest power in the overfitting curve
label-alpha = Penalty
label-l1_ratio = The elastic net’s share of lasso
label-learning_rate = Learning rate
label-epochs = Passes of descent
label-batch_size = Rows in a batch
label-schedule = Learning rate over time
choice-schedule-constant = Constant
choice-schedule-invscaling = Falling
label-test_size = Share of rows held out
label-folds = Folds
label-seed = Random seed

## Decisions.

label-plain = Take no decisions: report just what I chose
label-skip = Decisions not to take
choice-skip-gaps_as_level = Treat blanks as a level
choice-skip-gappy = Leave out columns with many blanks
choice-skip-frequency = Recognise a frequency
choice-skip-trials = Recognise a count out of a total
choice-skip-failures = Recognise successes and failures
choice-skip-leak = Leave out what gives the target away
choice-skip-twins = Leave out columns that repeat others
choice-skip-duplicates = Leave out copied rows
choice-skip-unit = Recognise units with several rows
choice-skip-exposure = Recognise the size behind a count
choice-skip-codes = Treat codes as categories
choice-skip-impute = Estimate blanks
choice-skip-fill = Fill a few blanks
choice-skip-survival = Recognise a follow-up
choice-skip-firth = Use Firth’s estimates
choice-skip-nested = Leave out overlapping columns
choice-skip-thin_levels = Leave out columns with thin levels
choice-skip-redundant = Leave out redundant features
choice-skip-family = Suit the model to the target
choice-skip-odd_values = Leave out mistyped values
choice-skip-piles = Set a far-off value apart
choice-skip-logs = Take logarithms
choice-skip-absorb = Compare within units
choice-skip-outliers = Leave out outliers
choice-skip-curve = Add curves and interactions
choice-skip-time = Allow for the order in time
choice-skip-random = Give units random effects
label-errors = Standard errors
choice-errors-auto = Robust where needed
choice-errors-classical = Classical
choice-errors-robust = Robust
label-level = Confidence level

## Reading.

label-header = First row has the names
label-sheet = Sheet
label-encoding = Encoding
choice-encoding-utf-8 = Unicode (UTF-8)
choice-encoding-utf-16 = Unicode (UTF-16)
choice-encoding-gb18030 = Simplified Chinese (GBK)
choice-encoding-big5 = Traditional Chinese (Big5)
choice-encoding-cp932 = Japanese (Shift-JIS)
choice-encoding-cp949 = Korean (cp949)
choice-encoding-cp1252 = Western European (cp1252)
choice-encoding-cp1250 = Central European (cp1250)
choice-encoding-cp1251 = Cyrillic (cp1251)
choice-encoding-cp1253 = Greek (cp1253)
choice-encoding-cp1254 = Turkish (cp1254)
label-decimal = Decimal mark
choice-decimal-point = Point: 1,234.5
choice-decimal-comma = Comma: 1.234,5
label-date_order = Order in dates
choice-date_order-dmy = Day first
choice-date_order-mdy = Month first
label-na_values = Values that mean blank
hint-na_values = Such as -999, or age=-999 for one column
label-keep_values = Real values that look like codes
hint-keep_values = A column and its value, as in age=99

## The report.

label-labels = Names that readers see
hint-labels = As in sbp=Systolic pressure
label-describe = Further columns for Table 1
label-title = Title
label-author = Author
label-date = Date
label-digits = Digits in tables
label-lang = Language
label-paper = Paper
choice-paper-a4 = A4
choice-paper-letter = US Letter
