### An association in words.

feature = <b>{ $feature }</b>
feature-not-adjusted = <b>{ $feature }</b> (not adjusted)

## Two adjusted means, and their difference.

compared = { $feature }: { $subject } { $first } { $start } and { $second } { $end }, which is { $size }.
compared-unclear = { $feature }: { $subject } { $first } { $start } and { $second } { $end }, with no clear difference.
in-brief = { $feature } ({ $means })
brief-means = { $first } { $start }, { $second } { $end }
in-brief-direction = { $feature } ({ $rises ->
    [yes] higher
   *[no] lower
  } as it rises)
brief-turning = { $first } { $start }, { $peak } { $turn }, { $second } { $end }
in-brief-reversed = { $said } (the other way unadjusted)
brief-of-class = “{ $event }” is { $means }
brief-given = { $means }, where { $partner } is { $given }
brief-unit = { $share } of the variation
brief-constant = each has one value of { $target }
next-level = It is { $second } { $end }, which is { $size } than { $start }.
next-leg = It is then { $second } { $end }, which is { $size }.
next-leg-unclear = It is then { $second } { $end }, with no clear change.
next-leg-flat = It then changes little, and is { $second } { $end }.
compared-given = { $feature }: where { $partner } is { $given }, { $subject } { $first } { $start } and { $second } { $end },
  which is { $size }.
compared-given-too = Where { $partner } is { $given }, the same figures are { $first } and { $second }, which is { $size }.
per-step = { $way ->
    [more] { $step } goes with about { $amount } more.
    [times] { $step } goes with about { $amount } times as much.
   *[less] { $step } goes with about { $amount } less.
  }
unit = <b>{ $feature }</b> alone accounts for { $share } of the variation: { $subject } { $first } { $start } and
  { $second } { $end }.
unit-constant = Each <b>{ $feature }</b> has one value of { $target }, which its rows repeat: { $subject } { $first } { $start } and
  { $second } { $end }.
well-filled = Only those with at least { $count } rows are compared.
averages = { $target } averages
chance-is = the chance of { $target }&nbsp;=&nbsp;{ $event } is
chance-of-reaching = the chance of { $target }&nbsp;=&nbsp;{ $event } or higher is
quotient-is = { $quotient } is
at-value = at&nbsp;{ $value }
where-blank = where { $named ->
    [yes] { $column }
   *[no] it
  } is blank
where-filled = where { $named ->
    [yes] { $column }
   *[no] it
  } is not blank
at-date = around { $value }
for-level = { $is_number ->
    [yes] in group { $value }
   *[no] for { $value }
  }
in-third = in its { $is_highest ->
    [yes] highest
   *[no] lowest
  } third
in-two-thirds = in its { $is_highest ->
    [yes] highest
   *[no] lowest
  } two thirds
in-lowest = in the lowest
in-highest = in the highest
in-month = { $number ->
    [n1] in January
    [n2] in February
    [n3] in March
    [n4] in April
    [n5] in May
    [n6] in June
    [n7] in July
    [n8] in August
    [n9] in September
    [n10] in October
    [n11] in November
   *[n12] in December
  }
in-weekday = { $number ->
    [n1] on Mondays
    [n2] on Tuesdays
    [n3] on Wednesdays
    [n4] on Thursdays
    [n5] on Fridays
    [n6] on Saturdays
   *[n7] on Sundays
  }

## A step in a feature.

twice = twice as much
doubling = doubling it
one-unit-more = one unit more
units-more = { $amount } units more
amount-more = { $amount } more
days-later = { $days ->
    [one] { $days } day later
   *[other] { $days } days later
  }

## The size of a change in the target, with its interval.

higher = { $named ->
    [yes] { $amount } higher { $target } ({ $low } to { $high })
   *[no] { $amount } higher ({ $low } to { $high })
  }
lower = { $named ->
    [yes] { $amount } lower { $target } ({ $low } to { $high })
   *[no] { $amount } lower ({ $low } to { $high })
  }
no-clear-difference = { $named ->
    [yes] no clear difference in { $target } ({ $low } to { $high })
   *[no] no clear difference ({ $low } to { $high })
  }
ratio = { $ratio } times { $multiplied } ({ $low } to { $high })
as-much = { $named ->
    [yes] as high a value of { $target }
   *[no] as high
  }
rate = { $named ->
    [yes] the rate of { $target } per { $exposure }
   *[no] the rate
  }
count = { $named ->
    [yes] the expected count of { $target }
   *[no] the count
  }
means = { $named ->
    [yes] the mean of { $target }
   *[no] the mean
  }
odds-of-success = the odds of { $target }
odds-against-failures = the odds of { $target } rather than { $failures }
odds = the odds
odds-of = the odds of { $target }&nbsp;=&nbsp;{ $event }
odds-of-higher = the odds of a higher { $target }
odds-against = the odds of { $target }&nbsp;=&nbsp;{ $event } rather than { $baseline }

## What it rests on.

between-units = For { $features }, one { $unit } is compared with another, and they may differ in other ways.
together = The size includes { $others }, which { $count ->
    [one] rises
   *[other] rise
  } with it.
opposed = The size includes { $others }, which { $count ->
    [one] falls
   *[other] fall
  } as it rises.
tied = The size includes { $others }, which { $count ->
    [one] is
   *[other] are
  } closely tied to it.
on-their-own = Taken on { $count ->
    [one] its
   *[other] their
  } own: { $features }.
unadjusted = { $is_reversed ->
    [yes] The raw rows go the other way
   *[no] Before allowing for other columns
  }: { $is_plain ->
    [yes] { $first } and { $second }
   *[no] { $first } { $start } and { $second } { $end }
  }{ $because }.
because = , as { $confounder } differs too
with-outliers = { $count ->
    [one] With the outlier, it is { $first } { $start } and { $second } { $end }, which is { $size }.
   *[other] With the outliers, it is { $first } { $start } and { $second } { $end }, which is { $size }.
  }

## Caveats.

caveat-reverses = The raw rows go the other way: { $first } { $start } and { $second } { $end }{ $because }.
caveat-bends = { $kind ->
    [slope] That averages over a relation that is not a straight line.
   *[other] That is approximate, as the fit misses part of the pattern.
  }
caveat-interacts = That is an average, as the fit misses its interaction with { $partners }.
caveat-moved = { $rows ->
    [one] Its size changes a lot without the influential row.
   *[other] Its size changes a lot without the influential rows.
  }
caveat-collinear = It overlaps with other features, so its size depends on which are included.
caveat-scale = It does not hold with { $target } transformed.

## Why an association is not stated.

withheld = { $count ->
    [one] { $features } looks associated in the coefficient table, but { $why }.
   *[other] { $features } look associated in the coefficient table, but { $why }.
  }
only-in-plain = { $count ->
    [one] { $features } looks associated in the plain model, but not clearly in the reported one.
   *[other] { $features } look associated in the plain model, but not clearly in the reported one.
  }
only-with-outliers = { $count ->
    [one] { $features } looks associated only with the outliers.
   *[other] { $features } look associated only with the outliers.
  }
withheld-leak = not once the copy of the target is left out
withheld-duplicates = not without the duplicate rows
withheld-group = not once the clustering is allowed for
withheld-curve = not once the shape is allowed for
withheld-rows = { $rows ->
    [one] not without the influential row
   *[other] not without the influential rows
  }
withheld-design_df = the design has too few degrees of freedom to test so many coefficients together
withheld-few_clusters = there are too few clusters to trust a comparison between them
withheld-aliased = cannot be separated from other features
withheld-trend = not in the changes from one row to the next, so a shared trend may be all there is
where = where { $feature } is { $value }
members = It stands for { $others } too.
withheld-pile = only through the rows that are piled at one value, while the others go the other way
