### Page one: what the target is associated with. Each association is worded in claims.ftl.

heading = What { $target } is associated with

introduction = { $is_firth ->
    [yes] { $basis } ({ $level } intervals in brackets; Firth’s estimates):
   *[no] { $basis } ({ $level } intervals in brackets):
  }
adjusted = With the other features held fixed, strongest first
unadjusted = In all { $rows } rows
from-refit = { $is_adjusted ->
    [yes] From a refit { $how }, with the other features held fixed
   *[no] From a refit { $how }, not from the straight line
  }
# Between the remedies of one refit.
and = {" "}and{" "}

## After the list.

averages = As a more flexible model predicts better, read these as averages.
also = Also associated: { $features }.
unsized = Associated, in a way that no single size describes: { $features }.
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
