### Residual plots, the checks, and the most influential rows.

## Figures.

residuals-regression = Residuals of the coefficient table’s fit. In a sound fit both orange means are flat,
  the Q-Q points follow the line, and no row lies beyond a Cook’s contour.
residuals-classification = Left: residuals averaged in bands of the fitted probability; about 95% should lie in the grey band.
  Right: rows beyond a Cook’s contour move the fit.
seen = Here the checks find { $faults }.
seen-linearity = a bend
seen-constant_variance = uneven spread
seen-normality = tails that leave the line
seen-influence = an influential row
row-numbers = Numbers are data rows.
suspects = Residuals against { $features }. The orange mean should stay near zero, and the band of points should keep its width.

## Checks.

flagged = <b>{ $check }:</b> { $status }.
other-checks = The checks that found nothing, or could not be made.
head-check = Check
head-result = Result
head-evidence = Evidence
sampled-regression = The checks of leakage, linearity, constant variance and normality use a seeded sample,
  drawn from the whole file, of { $rows } rows. The others use every row.
sampled-classification = The checks of leakage, linearity and calibration use a seeded sample,
  drawn from the whole file, of at least { $rows } rows. The others use every row.

## Influential rows.

influential-rows = The most influential rows. A Cook’s distance above 0.5 deserves a look.
head-place = In the source
head-row = Data row
head-cooks = Cook’s distance
head-leverage = Leverage
head-studentized = Studentized residual

## The textbook tests.

usual-tests = The usual tests, which ignore size and so reject nearly everything in a large file: { $tests }.
test-breusch_pagan = Breusch-Pagan { $statistic } ({ $p })
test-reset = RESET { $statistic } ({ $p })
test-shapiro = { $sampled ->
    [yes] Shapiro-Wilk { $statistic } ({ $p }; on a seeded sample of { $rows })
   *[no] Shapiro-Wilk { $statistic } ({ $p })
  }
durbin-watson = { $timed ->
    [yes] Durbin-Watson { $statistic } in time order
   *[no] Durbin-Watson { $statistic } in file order
  }
