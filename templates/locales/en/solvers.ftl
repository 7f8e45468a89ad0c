### How each descent solver fared.

purpose = Descent solvers are other ways to reach the least-squares fit, on standardised features.
diverged = { $solver } diverged at learning rate { $rate }, so it has no results; lower the rate or leave it out.
converged = { $epochs ->
    [one] { $solver } converged in { $epochs } epoch ({ $settings }).
   *[other] { $solver } converged in { $epochs } epochs ({ $settings }).
  }
not-converged = { $epochs ->
    [one] { $solver } had not converged after { $epochs } epoch ({ $settings }).
   *[other] { $solver } had not converged after { $epochs } epochs ({ $settings }).
  }

## Several learning rates.

rates-tried = Each learning rate was tried with { $solver } on the training rows; the first, { $first }, is the one scored.
epochs = { $count ->
    [one] { $count } epoch
   *[other] { $count } epochs
  }
rate-converges = Rate { $rate } converges in { $epochs }.
rate-crawls = { $converged ->
    [yes] Rate { $rate } crawls: its steps are so short that it needs { $epochs }.
   *[no] Rate { $rate } crawls: its steps are so short that it has not converged after { $epochs }.
  }
rate-overshoots = { $converged ->
    [yes] Rate { $rate } overshoots: it bounces around the minimum, and needs { $epochs }.
   *[no] Rate { $rate } overshoots: it still bounces around the minimum after { $epochs }.
  }
rate-closest = Rate { $rate } comes closest, but has not converged after { $epochs }.
rate-diverges = Rate { $rate } diverges: its steps are so long that the loss grows.

## A solver's settings.

rate = rate { $rate }
falling = falling
momentum = momentum { $momentum }
batches = batches of { $size }

## Captions.

loss = The loss above the exact minimum, as a share of where it began; it should keep falling.
loss-and-coefficients = Left: the loss above the exact minimum, as a share of where it began; it should keep falling.
  Right: the largest coefficients, which should settle on the exact solution (dotted).
rates = The loss above the exact minimum at each learning rate, as a share of where it began. A good rate falls steeply,
  too low a one stays nearly level, and too high a one climbs.
