### The title of page one. It has no full stop, and names keep their own case.

amount = { $is_higher ->
    [yes] Higher
   *[no] Lower
  } { $target } { $where }
chance = { $event } is { $is_higher ->
    [yes] more
   *[no] less
  } likely { $where }
both = { $first }, and { $second }
along = with { $rises ->
    [yes] higher
   *[no] lower
  } { $feature }
in-time = with { $rises ->
    [yes] later
   *[no] earlier
  } { $feature }
mainly = { $where }, { $is_only ->
    [yes] mainly
   *[no] especially
  } if { $partner } is { $given }
than = { $where } than where it is { $other }
against-trend = { $where }, relatively, { $when }
after = { $is_relative ->
    [yes] after the event
   *[no] after { $baseline } { $treated }, against the rest
  }
unit = Large differences in { $target } from one { $unit } to another
depends = The link between { $feature } and { $target } depends on { $by }
no-shift = No clear sign that the gap in { $target } by { $feature } changes with { $by }
linked = Linked with { $target }: { $features }
nothing = No clear link between { $target } and the other columns
unclear = No clear difference in { $target } by { $features }
unestimated = These rows cannot size the link between { $target } and { $features }
unclear-after = No clear change in { $target } { $after }
mixed-after = Changes both ways in { $target } { $after }
unreliable = No reliable answer on { $target } from this analysis
survival = The follow-up of { $target } needs a survival model
arithmetic = { $subject } can be worked out from { $columns }
within = Half of the predictions of { $target } come within { $miss }
right = The model names the right { $target } in { $share } of cases
ranked = The 10% of rows rated likeliest hold { $share } of the cases of { $event }
unpredicted = No model can be shown to predict { $target }
extreme = { $is_chance ->
    [yes] { $subject } is { $is_peak ->
    [yes] most
   *[no] least
  } likely
   *[no] { $is_peak ->
    [yes] Highest
   *[no] Lowest
  } { $subject }
  } where { $feature } is around { $value }
together = The columns together are linked with { $target }, but no single one clearly is
forecasts-within = Half of the forecasts of { $target } come within { $miss }
between = { $where } between { $start } and { $end }
and-unit = { $title }; { $is_large ->
    [yes] large differences
   *[no] it also differs
  } by { $unit }
but = { $title }, but { $is_chance ->
    [yes] { $is_higher ->
    [yes] more
   *[no] less
  } likely
   *[no] { $is_higher ->
    [yes] higher
   *[no] lower
  }
  } { $where }
at-pile = where { $feature } is { $is_at ->
    [yes] { $value }
   *[no] not { $value }
  }
