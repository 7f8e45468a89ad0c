### Page one's frame and findings. See also headline.ftl, verdict.ftl, answer.ftl, scores.ftl and assumptions.ftl.

standing-for = standing for { $cases }
weighted = weighted by { $column }
outliers-drawn = Black points are the outliers, which it leaves out.
answer = <b>{ $answer }</b>
all-rows = all { $used } rows
some-rows = { $used } of { $read } rows
findings = What goes with { $target }{ $is_adjusted ->
    [yes] , other things equal
   *[no] {""}
  }
survival = No finding is stated. Cox regression allows for a follow-up that ends early: give the time as <code>--target</code> and the flag as <code>--event</code>.
smaller = Linked too: { $features }.
runners-up = Also linked with { $target }
runner-up = <b>{ $feature }</b>: { $means }
basis-adjusted = other things equal
basis-alone = on its own
basis-between-units = from one { $unit } to another
basis-explained-away = on its own; adds little to the above
basis-follows = on its own; goes with { $leader }
basis-beside = with { $leader } held fixed too
basis-reversed = the raw rows go the other way
basis-weakened = other things equal; surer on its own
basis-tentative = other things equal; could be chance
no-cause = These are associations, and need not be causes.
average = Average { $target }
chance = Chance of { $event }
point = { $mean } { $at }
points = { $is_long ->
    [yes] { $first }; { $last }
   *[no] { $first }, and { $last }
  }
means = { $average }: { $points }.
difference = { $feature }: { $subject } is { $amount } { $is_higher ->
    [yes] higher
   *[no] lower
  } { $end } than { $start }
turns = { $feature }: { $subject } is { $is_peak ->
    [yes] highest
   *[no] lowest
  } { $at }
interval = Likely range of the difference ({ $level }): { $low } to { $high }{ $is_share ->
    [yes] {" "}points.
   *[no] .
  }
sizes = Differences, with likely ranges ({ $level }): { $sizes }.
alone = For { $feature }, nothing else is held fixed.
mainly = { $feature }: a difference mainly where { $partner } is { $given }
depends = { $feature }: the difference is largest where { $partner } is { $given }
means-in-subgroup = { $average }, if { $partner } is { $given }: { $points }.
other-subgroup = If { $partner } is { $given }: { $first } and { $second }.
unit = { $feature }: accounts for { $share } of the variation
wavers = { $feature }: { $subject } goes up and down, between { $low } and { $high }
unit-constant = Each { $feature } has one value of { $target }, which its rows repeat
the-chance = the chance
the-share = the share
the-rate = the rate
key = Blue is the estimate and its range; grey is the raw data.
picked = Of its { $count } values, the highest and lowest common ones are shown.
span = from { $low } to { $high }, depending on the { $unit }
other-levels = Raw averages elsewhere: { $points }.
unproven = No clear difference by { $features }.
raw-heading = { $heading }, in the raw rows
