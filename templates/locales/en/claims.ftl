### An association in words.

feature = <b>{ $feature }</b>
feature-not-adjusted = <b>{ $feature }</b> (not adjusted)

slope = { $feature }: { $step } is associated with { $size }.
interaction = { $feature }: { $step } is associated with { $size } where { $partner } is { $at },
  and with { $second_size } where it is { $second_at }.
curve = { $feature } follows a curve: going from { $start } to { $end } is associated with { $size }.
curve-twice = { $feature } follows a curve: going from { $start } to { $end } is associated with { $size },
  and from there to { $second_end } with { $second_size }.
level = { $feature }: compared with { $start }, { $end } is associated with { $size }.
two-levels = { $feature }: compared with { $start }, { $end } is associated with { $size },
  and { $second_end } with { $second_size }.
a-value-of = a value of { $value }

## A step in a feature.

twice = twice as much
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
odds-of-success = the odds of { $target }
odds-against-failures = the odds of { $target } rather than { $failures }
odds = the odds
odds-of = the odds of { $target }&nbsp;=&nbsp;{ $event }
odds-against = the odds of { $target }&nbsp;=&nbsp;{ $event } rather than { $baseline }

## What it rests on.

between-units = That rests on comparing one { $unit } with another, and they may differ in other ways.
together-adjusted = It overlaps closely with { $others }, so its own share is uncertain.
together-group = It stands for a group with { $others }: they cannot be told apart, so { $count ->
    [one] the other is
   *[other] the others are
  } not held fixed.
together-alone = It stands for a group with { $others }: they cannot be told apart.
with-outliers = { $count ->
    [one] With the outlier: { $size }.
   *[other] With the outliers: { $size }.
  }
move-with-outliers = { $count ->
    [one] With the outlier, from { $start } to { $end }: { $size }.
   *[other] With the outliers, from { $start } to { $end }: { $size }.
  }

## Caveats.

caveat-reverses = Without the other features held fixed, it goes the other way.
average = That is an average: it depends on { $partner }.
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
withheld-few_clusters = there are too few clusters to trust a comparison between them
withheld-aliased = cannot be separated from other features
withheld-trend = not in the changes from one row to the next, so a shared trend may be all there is
