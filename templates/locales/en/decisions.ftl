### The reported model: what kind it is, and why it is not the plain one.

model = <b>The model</b> is { $estimator }.
ordinary = ordinary least squares
weighted = weighted least squares
estimator-binomial = logistic regression
estimator-multinomial = multinomial logistic regression
of-trials = binomial (logistic) regression
firth = { $estimator } with Firth’s correction
of-quotient = { $estimator } of { $quotient }
with-effects = { $estimator } with fixed effects for { $columns }


## Gaps.

kind-gaps_as_level = { $follows ->
    [yes] Gaps in { $columns } follow { $others }, so they are taken to mean “does not apply”, and their rows are kept.
   *[no] Rows with gaps in { $columns } are kept, with a term of their own, and nothing is filled in.
  }
kind-impute = Gaps in { $columns } are filled in from the other columns, which keeps their rows.
kind-fill = The few gaps in { $columns } get the median or the commonest level, which keeps their rows.
kind-gappy = { $count ->
    [one] { $columns } is set aside, as it is mostly blank or its gaps give { $target } away.
   *[other] { $columns } are set aside, as they are mostly blank or their gaps give { $target } away.
  }

## What a row is.

kind-frequency = Each row counts as { $columns } cases, because the file is a table of counts.
kind-duplicates = { $count ->
    [one] A copy of an earlier row is left out, because chance does not explain it.
   *[other] { $count } copies of earlier rows are left out, because chance does not explain them.
  }
trials = { $target } is modelled as a share of { $total }, which it never exceeds.
rest-of-trials = { $column } is the rest of that total, and is set aside.
kind-failures = { $target } is modelled as a share of its sum with { $columns }, because they seem to count the two outcomes of the same trials.
exposure = { $is_seen ->
    [yes] { $target } is modelled as a rate per { $columns }, because it rises about in proportion to it.
   *[no] { $target } is modelled as a rate per { $columns }, which looks like its exposure; the rows allow that, but show it only roughly.
  }
exponent = It goes with that column to the power { $exponent } (standard error { $error }), where a rate takes the power to be 1.

## Units and codes.

kind-unit = Rows with the same { $columns } belong together, so errors are clustered by its { $units } values.
kind-absorb = { $differs ->
    [yes] Each { $columns } is compared only with itself (fixed effects), because comparing one with another gives other slopes.
   *[no] Each { $columns } is compared only with itself (fixed effects).
  }
kind-twins = { $count ->
    [one] { $columns } is set aside, as it is only { $others } in another form.
   *[other] { $columns } are set aside, as they are only { $others } in another form.
  }
kind-firth = Separated classes have no ordinary estimates, so Firth’s are allowed.
kind-redundant = { $count ->
    [one] { $columns } is not held fixed, as it overlaps with other features or adds little.
   *[other] { $columns } are not held fixed, as they overlap with other features or add little.
  }
kind-nested = { $count ->
    [one] { $columns } is not held fixed, as its levels all but settle { $others }.
   *[other] { $columns } are not held fixed, as their levels all but settle { $others }.
  }
kind-thin_levels = { $count ->
    [one] { $columns } is not held fixed, as it has many levels with few rows each.
   *[other] { $columns } are not held fixed, as they have many levels with few rows each.
  }
settled = { $count ->
    [one] { $columns } is set aside, as it follows from { $others }.
   *[other] { $columns } are set aside, as they follow from { $others }.
  }
kind-codes = { $count ->
    [one] { $columns } is read as a category, as its values look like codes or follow no line.
   *[other] { $columns } are read as categories, as their values look like codes or follow no line.
  }

## Columns that were made from the target.

leak-copy = { $count ->
    [one] { $columns } is set aside, because it all but gives { $target } away.
   *[other] { $columns } are set aside, because they all but give { $target } away.
  }
leak-cut = { $count ->
    [one] { $columns } is set aside, because it is { $target } cut into bands.
   *[other] { $columns } are set aside, because they are { $target } cut into bands.
  }
leak-contest = { $count ->
    [one] { $columns } is set aside, because it only says whether { $target } exceeds another column.
   *[other] { $columns } are set aside, because they only say whether { $target } exceeds another column.
  }
leak-rate = { $count ->
    [one] { $columns } is set aside, because with other columns it gives { $target } by arithmetic.
   *[other] { $columns } are set aside, because they give { $target } by arithmetic.
  }
leak-multiple = { $count ->
    [one] { $columns } is set aside, because it looks worked out from { $target }, at a fixed rate or a few rates.
   *[other] { $columns } are set aside, because they look worked out from { $target }, at fixed rates.
  }
leak-change = { $count ->
    [one] { $columns } is set aside, because it is the gap between { $target } and another column.
   *[other] { $columns } are set aside, because they hold the gap between { $target } and another column.
  }
leak-product = { $columns } are set aside, because { $target } was worked out from them.
leak-sum = { $columns } are set aside, because { $target } can be worked out from them.
leak-whole = { $count ->
    [one] { $columns } is set aside, because it includes { $target }.
   *[other] { $columns } are set aside, because they include { $target }.
}
leak-bounds = { $columns } are set aside, because they are the bounds of { $target }.
leak-rule = { $count ->
    [one] { $columns } is set aside, because { $target } follows from it by a rule.
   *[other] { $columns } are set aside, because { $target } follows from them by a rule.
}
leak-part = { $count ->
    [one] { $columns } is set aside, because it looks like a part of { $target }.
   *[other] { $columns } are set aside, because they look like parts of { $target }.
  }

## Family, scale, outliers, shape and errors.

as-count = { $target } is modelled as a count, which fits clearly better than least squares.
as-positive = { $target } is always above zero and varies in proportion to its mean, so ratios of its mean are modelled.
as-amount = { $target } is an amount that can be zero, so ratios of its mean are modelled, and none is fitted below zero.
as-share = { $target } is read as a share, whose range a straight line would leave.
as-ordinal = The levels of { $target } have an order: from the lowest, { $levels }.
overdispersed = The counts have { $dispersion } times the variance that a Poisson model allows, hence the negative binomial.
kind-logs = { $count ->
    [one] { $columns } is taken in logs, which fits better.
   *[other] { $columns } are taken in logs, which fits better.
  }
outliers = { $count ->
    [one] { $rows } is left out as an outlier: it lies over { $sigmas } residual SDs from the fit to the other rows.
   *[other] { $rows } are left out as outliers: each lies over { $sigmas } residual SDs from the fit to the other rows.
  }
odd_values = { $count ->
    [one] { $rows } is left out, as its { $columns } looks like a slip.
   *[other] { $rows } are left out, as their values of { $columns } look like slips.
  }
kind-curve = The fit allows for { $shapes }, which the rows clearly show.
row-order = The rows are taken to be in the order of time, and errors allow for that, because the residuals follow each other.
kind-time = Errors allow for the order of { $columns }, because the residuals follow each other along it.

## The models that predict.

separate = { $rescaled ->
    [yes] The models that predict are separate from the reported one: they fit { $target } on its own scale
   *[no] The models that predict are separate from the reported one
  }{ $outliers ->
    [yes] , and the outliers stay in.
   *[no] .
  }
order-unused = Its levels have an order, which this model does not use: { $is_chosen ->
    [yes] an ordinal model’s single odds ratio for all levels was not borne out, or could not be estimated.
   *[no] <code>--family ordinal</code> would.
  }
kind-piles = In { $columns }, many rows share a value far from the rest and off their line, which gets a term of its own.
