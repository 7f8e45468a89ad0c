### Page one, where an effect was asked for.

heading = How { $target } differs with { $feature }
adjusted = Adjusted for { $features }
only-by = Allowing only for { $by }
unadjusted = Not adjusted for anything

## One comparison. A statement's subject is a step or a level.

step = <b>{ $feature }</b>: { $step }
level = <b>{ $feature }&nbsp;=&nbsp;{ $end }</b>, compared with { $start },
clear = { $move } is associated with { $size }, { $p_value }.
unclear = { $move } shows no clear association with { $target }, { $p_value }.
untested = { $move } has a { $measure } of { $estimate }, which these rows cannot test.
rules-out = The { $measure } is estimated at { $estimate }, and the data rule out more than { $lower } lower or { $higher } higher.
rules-out-ratios = The { $measure } is estimated at { $estimate }, and the data rule out ratios below { $low } or above { $high }.
given = Where { $by } is { $given }, { $statement }
over-all = Over all levels of { $by }, { $statement }
means = The { $mean } is { $end } against { $start }.
risks = The { $mean } is { $end } against { $start }, a difference of { $points } points ({ $low } to { $high }).
crude-absorbed = With the fixed effects alone, the { $measure } is { $estimate }.
reversed = Adjusting reverses its direction.
crude = Unadjusted, the { $measure } is { $estimate }.

## Whether it differs by another column.

contrast-of-differences = difference in differences
contrast-of-slopes = difference between the two slopes
contrast-of-ratios = ratio of the two ratios
two-by-two = <b>The { $name } is { $estimate }</b>, { $p_value }. It compares the association with { $feature } ({ $comparison })
  where { $by } is { $given } with that where it is { $baseline }{ $differs ->
    [yes] .
   *[no] . They do not clearly differ, but the data rule out only what lies outside that interval.
  }
differs = <b>The association with { $feature } differs by { $by }</b>, { $p_value }.
may-not-differ = <b>There is no clear sign that the association with { $feature } differs by { $by }</b>, { $p_value }.
difference-untested = Whether the association with { $feature } differs by { $by } cannot be tested on these rows.

## After the list.

in-section = All { $count } comparisons are under “The effect”.
only-difference = The association with { $feature } within a level cannot be told from the other terms; only how it changes can.
no-estimate = No size can be given for { $feature }.
whole = { $clear ->
    [yes] Tested as a whole, { $feature } is associated with { $target } ({ $p_value }).
   *[no] Tested as a whole, { $feature } shows no clear association ({ $p_value }).
  }
doubt = <b>Do not rely on this:</b> it looks clear, but { $why }.
other-conclusion = <b>Refitted { $how }, the conclusion changes:</b> { $estimate }.
ignores-clusters = <b>The intervals take rows with the same { $unit } to be independent</b>, as was asked, and may be far too narrow.
few-in-group = { $count ->
    [one] <b>Do not trust the intervals or p-values:</b> one of the compared groups is a single { $unit }, whose own
      chance variation clustered errors cannot see.
   *[other] <b>Do not trust the intervals or p-values:</b> one of the compared groups has only { $count } values of
      { $unit }, too few for clustered errors.
  }
few-clusters = <b>With only { $count } values of { $unit }, clustered intervals tend to be too narrow.</b>
measure-over = { $measure } over all levels of { $by }
measure-for = { $measure } for { $comparison }
ranges = { $all ->
    [yes] With any one adjuster left out, the { $name } lies between { $low } and { $high }.
   *[no] With any one of the strongest adjusters left out, the { $name } lies between { $low } and { $high }.
  }
stays-at = { $all ->
    [yes] With any one adjuster left out, the { $name } stays at { $low }.
   *[no] With any one of the strongest adjusters left out, the { $name } stays at { $low }.
  }
e_value = To explain away the { $name }, an unmeasured confounder would need a risk ratio of { $estimate } with both
  { $feature } and { $target } (the E-value), or { $interval } to make it unclear.
robustness_value = To explain away the { $name }, an unmeasured confounder would have to account for { $estimate } of what is
  unexplained in both { $feature } and { $target }, or { $interval } to make it unclear.
benchmark = The strongest adjuster, { $strongest }, accounts for { $share } of that in { $target }.
more-effects = The effects of { $features } are under “The effect”.
adjusters = { $count ->
    [one] Of the adjusters, { $features } is clearly associated too.
   *[other] Of the adjusters, { $features } are clearly associated too.
  }
