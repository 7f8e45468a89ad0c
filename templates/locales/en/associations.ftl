### What the target is associated with. Each association is worded in claims.ftl.

identity-exact = { $is_rounded ->
    [yes] <b>{ $subject } is { $formula }</b>, apart from rounding.
   *[no] <b>{ $subject } is exactly { $formula }</b>.
}
identity-mostly = { $extent ->
    [nearly] <b>{ $subject } is { $formula }</b> in over 99% of rows.
    [most] <b>{ $subject } is { $formula }</b> in { $share } of rows.
   *[some] In { $share } of rows, <b>{ $subject } is { $formula }</b>. The other rows do not follow that formula.
}
identity-about = <b>{ $subject } is very nearly { $formula }</b>.
identity-parts = { $extent ->
    [nearly] <b>{ $subject } is about { $formula }</b>, which make up over 99% of it.
   *[other] <b>{ $subject } is about { $formula }</b>, which make up { $share } of it.
}
identity-between = { $extent ->
    [all] <b>{ $subject } always lies between { $columns }</b>.
   *[other] <b>{ $subject } nearly always lies between { $columns }</b>.
}
identity-rule = { $extent ->
    [all] <b>{ $subject } is { $level } when { $formula }</b>, and only then.
    [nearly] In over 99% of rows, <b>{ $subject } is { $level } when { $formula }</b>, and only then.
   *[other] In { $share } of rows, <b>{ $subject } is { $level } when { $formula }</b>, and only then.
}
identity-bands = <b>{ $subject } is { $formula } cut into bands at { $edges }</b>.
identity-leading = Of these, { $term } contributes most to the variation in { $target }.
derived = { $count ->
    [one] { $columns } is left out, as it would give { $target } away without explaining it.
   *[other] { $columns } are left out, as they would give { $target } away without explaining it.
}

introduction = { $is_firth ->
    [yes] { $basis }. Intervals are at { $level }, from { $errors } errors and Firth’s estimates.
   *[no] { $basis }. Intervals are at { $level }, from { $errors } errors.
  }
adjusted = The findings hold the other features fixed{ $is_ranked ->
    [yes] , and come strongest first
   *[no] {""}
  }
mostly-adjusted = The findings hold the other features fixed, except where stated
each-alone = No feature’s size can be told with the others held fixed, so each is taken on its own
introduction-without-fit = The features cannot all be fitted together, so each is taken on its own, on the rows that have it. Intervals are at { $level }.
unadjusted = { $is_all ->
    [yes] The findings are of all { $rows }
   *[no] The findings are of the { $rows } used
  }
without-outliers = The findings are of { $rows }, without the outliers
within = { $has_others ->
    [yes] The findings compare rows within each { $units }, with the other features held fixed
   *[no] The findings compare rows within each { $units }
  }{ $all ->
    [yes] {""}
   *[no] , except where stated
  }

## Before the list: a level in which an outcome never occurs.

without-events = { $target } is always 0 where <b>{ $feature }</b> is { $levels } ({ $rows }).
without-failures = Every trial counts towards { $target } where <b>{ $feature }</b> is { $levels } ({ $rows }).
without-shortfall = { $target } is always at its ceiling where <b>{ $feature }</b> is { $levels } ({ $rows }).
without-class = { $target } is never { $of_class } where <b>{ $feature }</b> is { $levels } ({ $rows }).
separating = { $count ->
    [one] <b>{ $features }</b> separates
   *[other] <b>{ $features }</b> together separate
  } { $outcome ->
    [classes] the classes of { $target } in these rows, wholly or in part,
    [trials] rows in which { $target } counts no trial, or every trial, from the rest,
    [shares] rows in which { $target } lies at an end of its range from the rest,
   *[counts] rows in which { $target } is always 0 from the rest,
  } so the association has no finite size. Check whether that is so by definition.

## After the list.

averages = As a more flexible model predicts better, read these as averages.
also = Also associated: { $features }.
without-companions = If { $columns } { $count ->
    [one] is another outcome
   *[other] are other outcomes
  }, and should not be held fixed, these stand out instead:
unsized = Associated, in a way that no single size describes: { $features }.
also-between_units = Associated only where one { $unit } is also compared with another, so not adjusted for it: { $features }.
also-alone = Associated on their own, not adjusted: { $features }.
tentative = Weaker signs, which could be chance among so many features: { $features }.
explained-away = Associated on { $count ->
    [one] its
   *[other] their
  } own, but adding little to the findings above: { $features }.
swept = { $count ->
    [one] { $features } does not vary within { $units }, so this model says nothing of it.
   *[other] { $features } do not vary within { $units }, so this model says nothing of them.
  }
too-weak = With the rest held fixed, the evidence for { $features } is too weak to state.
others-too-weak = With those held fixed, the evidence for the other features is too weak to state.

## In place of the list.

not-estimable = { $follows ->
    [yes] No coefficient can be estimated, so no other association is stated.
   *[no] No coefficient can be estimated, so no association is stated.
  }
no-other = No other association is stated.
no-other-established = None of the other columns has an association with it that these rows establish.
all-withheld = No association is stated.
none-established = { $has_several ->
    [yes] No column stands out by more than chance would give among so many.
   *[no] The pattern is no stronger than chance could give.
  }
only-together = Together the columns do carry information, but no single one can be credited with it.
more-on = <b>{ $feature }</b>: { $details }
without-other-class = { $target } is always { $of_class } where <b>{ $feature }</b> is { $levels } ({ $rows }).
