### The decisions that were taken while the file was read, by the kind of note in the results.

## The file.

kind-encoding = The text was read as { $encoding }.
kind-separator = { $name ->
    [comma] Fields are separated by commas.
    [semicolon] Fields are separated by semicolons.
    [tab] Fields are separated by tabs.
    [bar] Fields are separated by bars.
    [space] Fields are separated by spaces.
   *[other] Fields are separated by { $separator }.
  }
kind-sheet = The table is on the sheet “{ $sheet }”.
kind-files = The folder’s { $count } files were read in order of name.
kind-r_object = The table is the data frame “{ $sheet }”.
kind-bare_na = All text is quoted, so a bare NA means missing.

## Rows.

kind-title_rows = Skipped: { $count } { $count ->
    [one] row
   *[other] rows
  } above the header.
kind-units_row = The row under the header was read as units.
kind-labels_row = The questions under the header title the columns.
kind-hidden_rows = { $count ->
    [one] The sheet hides or filters out { $count } row, which was read like the others.
   *[other] The sheet hides or filters out { $count } rows, which were read like the others.
  }
kind-footnotes = Skipped: { $count } { $count ->
    [one] line
   *[other] lines
  } of notes below the table.
kind-empty_rows = Skipped: { $count } empty { $count ->
    [one] row
   *[other] rows
  }.
kind-repeated_headers = Skipped: { $count } { $count ->
    [one] repeat
   *[other] repeats
  } of the header.
kind-total_rows = { $count ->
    [one] The total is on { $place }.
   *[other] The first total is on { $place }.
  }

## Columns.

kind-renamed = A second column called { $header } is named { $column } here.
kind-nominal = The file declares { $column } nominal.
kind-case_weight = The file declares { $column } its case weight.
kind-value_labels = { $column } is a category, as all its codes have labels.
kind-labelled_codes = { $column } stays numeric; only some of its values have labels ({ $codes }).
kind-unit = { $column } is in { $unit }.
time = { $column } is taken as the time, as it is the only date and is evenly spaced.

## Values.

kind-flags = In { $column }, the flag letters after { $count } { $count ->
    [one] number
   *[other] numbers
  } were ignored.
kind-durations = { $clock ->
    [h_mm] { $column } is in seconds; 1:30 is read as an hour and a half.
    [m_ss] { $column } is in seconds; 1:30 is read as a minute and a half.
   *[other] { $column } is in seconds.
  }
kind-century = Two-digit years in { $column } lie from { $first } to { $last }.
kind-missing_marks = In { $column }, { $marks } { $different ->
    [one] means
   *[other] mean
  } missing ({ $count } { $count ->
    [one] cell
   *[other] cells
  }).
kind-odd_cells = { $cells } See { $place }.
odd-cells = { $count ->
    [one] In { $column }, { $count } cell is unlike the rest, and is read as missing.
   *[other] In { $column }, { $count } cells are unlike the rest, and are read as missing.
  }
odd-cells-such-as = { $count ->
    [one] In { $column }, { $example } is unlike the rest, and is read as missing.
   *[other] In { $column }, { $count } cells such as { $example } are unlike the rest, and are read as missing.
  }
kind-marks_as_levels = { $different ->
    [one] In { $column }, { $marks } is a level, not missing.
   *[other] In { $column }, { $marks } are levels, not missing.
  }
kind-merged_spellings = { $count ->
    [one] In { $column }, { $count } spelling that differed only in case, spaces or a full stop joined its level.
   *[other] In { $column }, { $count } spellings that differed only in case, spaces or a full stop joined their level.
  }
kind-labels_among_numbers = { $column } has words among its numbers, so it is read as a category. If they mark missing values, declare them with --na-value.
kind-decimal_comma = In { $column }, the comma is the decimal mark.
kind-number_dates = The numbers in { $column } were read as dates.
kind-date_order = { $order ->
    [dmy] Dates in { $column } have the day first.
   *[other] Dates in { $column } have the month first.
  }

more = The JSON lists { $count } more decisions.
