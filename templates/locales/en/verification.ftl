### What `regreport verify` found. Scripts read the first line alone.

## The first line.

reproduces = { $report } reproduces.
differs = { $report } does NOT reproduce.
reordered = { $report } does NOT reproduce: the data has the same rows in another order.
other-release = { $has_run ->
    [yes] { $report } was made by regreport { $release }, so only its plain fit was checked, which reproduces;
      the rest was NOT checked. To check it, install regreport { $release }.
   *[no] { $report } was made by regreport { $release }, so it was NOT checked. To check it, install regreport { $release }.
  }
unchecked-templates = The results in { $report } reproduce, but its pages were NOT checked, as custom templates made them.
  To check them, add --templates with their folder.
unchecked-pango = The results in { $report } reproduce, but its pages were NOT checked, as making a PDF to compare needs Pango.
  To check them, install it.
unchecked-libraries = The results in { $report } reproduce, but its figures and layout were NOT checked, as other versions drew them.
  To check them, install { $libraries }.
unchecked-layout = The results in { $report } reproduce, but its figures and layout were NOT checked: they differ from a fresh copy’s,
  as an edit or another version of Pango would make them. To check them, run the command in its Method section and compare the pages.
unchecked-formatting = The results, text and figures in { $report } reproduce, but its formatting was NOT checked: it was saved again or restyled,
  which can hide text. To check it, ask for the file as regreport wrote it.
library = { $name } { $version }
library-as-it-was = { $name } as it was
unknown-version = unknown

## The data.

data-same_file = Data: the same file, by SHA-256.
data-same_table = Data: the same table, saved in another file or format. What the report says about the original file
  (its name, hash, layout, units and line numbers) rests on that file alone.
data-reordered = Data: the same rows in another order. Folds, test rows and row numbers follow the order, so only the plain fit
  can be compared. Verify against the file in its first order.
data-unusable = Data: differs from the report’s, and the recorded analysis cannot run on it.
data-different = Data: differs from the report’s.
cannot-run = This release cannot run the recorded analysis on it.
other-rows = It has { $rows }; the report read { $stated }.
lacks-columns = It lacks { $columns }.
extra-columns = It also has { $columns }.
other-values = It has the same columns and as many rows, but other values.
other-values-or-order = It has the same columns and as many rows, but other values or another order.

## The numbers.

numbers-equal = Numbers: every result in the JSON equals a rerun’s, up to rounding.
plain-fit-equal = Numbers: the plain fit’s coefficients, errors and p-values equal a rerun’s.
numbers-differ = { $count ->
    [one] Numbers: { $count } differs from a rerun.
   *[other] Numbers: { $count } differ from a rerun.
  }
no-reported-model = That release did not choose a reported model as this one does, so its page one and its associations are not compared.
may-read-differently = The report is from regreport { $release }, which may read this file differently; to rule that out, install it.
mismatch = { $place }: the report has { $stated }, the rerun { $found }.

## The pages.

text-equal = Pages: the visible text equals a fresh copy’s.
text-equal-but-for-digits = { $count ->
    [one] Pages: the visible text equals a fresh copy’s, but for the last digit of { $count } number at a rounding boundary.
   *[other] Pages: the visible text equals a fresh copy’s, but for the last digit of { $count } numbers at a rounding boundary.
  }
text-differs = Pages: the visible text differs from a fresh copy’s.
markup-differs = Pages: the text is the same, but the figures, styles or markup differ from a fresh copy’s.
edit = The report reads “{ $stored }” where a fresh copy reads “{ $fresh }”.
pages-unchecked = Pages: not checked; the visible text may say anything.

## The software.

versions = Versions: { $versions }.
version = { $name } { $then } then, { $here } here
