### An association in words.

slope = <b>{ $feature }</b>: { $step } is associated with { $size }.
doubling = <b>{ $feature }</b>: twice as much is associated with { $size }.
interaction = <b>{ $feature }</b>: { $step } is associated with { $size } where { $partner } is { $at },
  and with { $second_size } where it is { $second_at }.
curve = <b>{ $feature }</b> follows a curve: going from { $start } to { $end } is associated with { $size }.
curve-twice = <b>{ $feature }</b> follows a curve: going from { $start } to { $end } is associated with { $size },
  and from there to { $second_end } with { $second_size }.
level = <b>{ $feature }</b>: compared with { $start }, { $end } is associated with { $size }.
two-levels = <b>{ $feature }</b>: compared with { $start }, { $end } is associated with { $size },
  and { $second_end } with { $second_size }.
a-value-of = a value of { $value }

## A step in a feature.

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
odds-ratio = { $ratio } times { $odds } ({ $low } to { $high })
odds = the odds
odds-of = the odds of { $target }&nbsp;=&nbsp;{ $event }
odds-against = the odds of { $target }&nbsp;=&nbsp;{ $event } rather than { $baseline }

## Caveats.

average = That is an average: it depends on { $partner }.
caveat-bends = That averages over a relation that is not a straight line.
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
