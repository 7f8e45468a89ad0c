### Page one: what the target is associated with. Each association is worded in claims.ftl.

heading = What { $target } is associated with

introduction = { $is_firth ->
    [yes] { $basis } ({ $level } intervals in brackets; Firth’s estimates):
   *[no] { $basis } ({ $level } intervals in brackets):
  }
adjusted = With the other features held fixed, strongest first
mostly-adjusted = With the other features held fixed, except where stated
each-alone = The features matter together, but none stands out with the others held fixed. Each on its own
unadjusted = In all { $rows }
without-outliers = In { $rows }, without the outliers
within = { $has_others ->
    [yes] Within each { $units }, with the other features held fixed
   *[no] Within each { $units }
  }{ $all ->
    [yes] {""}
   *[no] , except where stated
  }

## After the list.

averages = As a more flexible model predicts better, read these as averages.
also = Also associated: { $features }.
unsized = Associated, in a way that no single size describes: { $features }.
also-between_units = Associated only where one { $unit } is also compared with another, so not adjusted for it: { $features }.
also-alone = Associated on their own, not adjusted: { $features }.
with-group = { $feature } (in a group with { $others })
explained-away = { $count ->
    [one] { $features } goes closely with { $target } on its own, but not clearly with the others held fixed.
   *[other] { $features } each go closely with { $target } on their own, but not clearly with the others held fixed.
  }
swept = { $count ->
    [one] { $features } does not vary within { $units }, so this model says nothing of it.
   *[other] { $features } do not vary within { $units }, so this model says nothing of them.
  }
others-too-weak = The evidence for the other features is too weak to state.
not-a-cause = An association need not be a cause.

## In place of the list.

not-estimable = No coefficient can be estimated, so no association is stated.
all-withheld = No association is stated.
none-established = { $has_several ->
    [yes] No feature has an association that these rows establish, allowing for the number of features tested.
   *[no] No feature has an association that these rows establish.
  }
only-together = Together the features do carry information ({ $p_value }), but no single one can be credited with it.
no-proof-of-none = That does not show that there is none.
