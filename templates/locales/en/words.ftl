### Phrases that several sections use.
###
### In any file, a message may use <b>, <i>, <code>, <sup> and &nbsp;. A line break within it is a space.

## Punctuation and lists.

sentence-gap = {" "}
comma = ,{" "}
pause = ,{" "}
semicolon = ;{" "}
list-and = { $items } and { $last }
list-or = { $items } or { $last }
more = { $count } more
between = { $low } to { $high }
quoted = “{ $text }”

## Counts and units.

rows = { $count ->
    [one] { $count } row
   *[other] { $count } rows
  }
cases = { $count ->
    [one] { $count } case
   *[other] { $count } cases
  }
rate = the rate { $quotient }
share = the share { $quotient }
in-unit = { $number }&nbsp;{ $unit }
percentage-points = { $is_one ->
    [yes] { $number }&nbsp;percentage point
   *[no] { $number }&nbsp;percentage points
  }

## A row by its number, and where it is in its source.

data-rows = { $count ->
    [one] row { $numbers }
   *[other] rows { $numbers }
  }
located-row = { $number } ({ $place })
place-line = line { $number }
place-row = source row { $number }
place-sheet-row = sheet row { $number }
place-record = record { $number }
in-file = { $place } of { $file }

## The analysis.

title-regression = Regression of { $target }
title-classification = Classification of { $target }
polynomial = the polynomial of degree { $degree }

unavailable-too_many_classes = Not fitted: there are too many classes to give each its own curves.
unavailable-too_many_terms = Not fitted: on so many terms it is slow, and only repeats least squares. --models gd asks for it.
unavailable-too_few_rows = Not fitted: too few rows for its terms.
unavailable-no_folds = Not fitted: no folds to tune it on.
unavailable-not_estimable = Not fitted: no finite estimate exists.
unavailable-diverged = Diverged at this learning rate.
unavailable-not_installed = Not fitted: XGBoost is not installed (pip install xgboost) or cannot load.

basis-test = on the { $rows } test rows
basis-cv = in { $folds }-fold cross-validation
basis-train = on the rows that it was fitted to

unsupported = { $split ->
    [time] in this order of time, { $obstacle }
    [group] with whole groups held out, { $obstacle }
   *[other] with so few rows, { $obstacle }
  }
obstacle-classification = no fit could both learn from two classes and be scored on two
obstacle-regression = { $target } does not vary both in the rows that a fit would learn from and in those that would score it

drawn-sample = Points are a seeded sample of at most { $rows } rows.
rate-per = { $target } per { $unit } { $exposure }
