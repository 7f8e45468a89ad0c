### What page one assumed, in a line each. The decisions behind them are in decisions.ftl.

heading = What this report assumed
otherwise = If not: { $options }
more = The full report has { $count } more.
known_before = { $columns } { $count ->
    [one] is not a result
   *[other] are not results
  } of { $target }, nor another measure of it.
survival = { $columns } record a follow-up.
no_follow_up = { $columns } are not a follow-up and the event that ends it.
event_level = The larger value of { $columns } marks the event.
late_entry = Every row is at risk from time zero, and not from { $columns }.
repeated = Rows with the same { $columns } are unrelated.
other_event = The smaller value of { $columns } marks the event.
same_size = The question is about { $target } in all, not per { $columns }.
straight = { $columns } { $count ->
    [one] is an amount, and not a code.
   *[other] are amounts, and not codes.
  }
frequency = Each row stands for as many cases as { $columns } says.
trials = { $target } is a count out of { $columns }.
failures = { $target } and { $columns } count the two outcomes of the same trials.
exposure = The question is about { $target } per { $columns }.
leak = { $columns } would reveal { $target } in advance, and { $count ->
    [one] is
   *[other] are
  } left out.
duplicates = { $count ->
    [one] A repeated row is a copy, and is
   *[other] { $count } repeated rows are copies, and are
  } left out.
outliers = { $rows } { $count ->
    [one] is too extreme to belong, and is
   *[other] are too extreme to belong, and are
  } left out.
odd_values = { $rows } { $count ->
    [one] has a mistyped value, and is
   *[other] have mistyped values, and are
  } left out.
gaps_as_level = A blank in { $columns } means something, such as “does not apply”.
impute = Blanks in { $columns } can be estimated from the other columns.
fill = A typical value will do for the few blanks in { $columns }.
gappy = The blanks in { $columns } make { $count ->
    [one] it
   *[other] them
  } unusable.
unit = Rows with the same { $columns } are related, and count as less evidence.
nested = { $columns } { $count ->
    [one] overlaps with other columns, and is
   *[other] overlap with other columns, and are
  } not held fixed.
thin_levels = { $columns } { $count ->
    [one] has
   *[other] have
  } too many values to hold fixed.
codes = The numbers in { $columns } are compared as groups, and not as amounts.
further = Also assumed
unweighted = { $columns } holds no sampling weights, so every row counts alike.
piles = A far-off value in { $columns } is a group of its own, such as “none” or “not measured”.
amounts = The values of { $target } are amounts, and no codes for classes.
