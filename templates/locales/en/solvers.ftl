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

## A solver's settings.

rate = rate { $rate }
falling = falling
momentum = momentum { $momentum }
batches = batches of { $size }

## Captions.

loss = The loss above the exact minimum, as a share of where it began; it should keep falling.
loss-and-coefficients = Left: the loss above the exact minimum, as a share of where it began; it should keep falling.
  Right: the largest coefficients, which should settle on the exact solution (dotted).
