### The models that are asked for by name.

## Flexible models.

stages = Error as each flexible model grows; the dashed upright marks where it stopped. The tree is scored on the folds,
  the forest on out-of-bag rows, and boosting and the network on a seventh of the training rows.
  Held-out error should have levelled off.
forest-sample = Each of the forest’s trees draws a sample of { $rows } rows.
tree = The top of the tree, which has depth { $depth }. “Yes” goes right, along the solid line.
tree-regression = The last boxes give the predicted { $target }.
tree-classification = The last boxes give the likeliest class.
importance = Permutation importance: how much the loss on held-out rows rises when one feature is shuffled.
  A feature near zero is unused, or has a stand-in.
most-important = The { $count ->
    [10] ten
   *[other] { $count }
  } most important are shown.
most-correlated = Only the { $count } most correlated with the target were shuffled.
shuffled-sample = A seeded sample of { $rows } rows was used.
dependence = Partial dependence: the mean prediction as one feature is varied, over a seeded sample of up to { $rows } rows.
  Where the models agree, the shape is in the data rather than in the method.

## The Bayesian fit.

bayesian = Bayesian linear regression
prior = The prior gives each standardised coefficient a normal distribution about zero with SD { $sd } (in units of { $target }),
  chosen to maximise the marginal likelihood. The intercept has a flat prior, and the error variance Jeffreys’ prior.
posterior = { $shortened ->
    [yes] Posterior on the training rows, for the first { $count } terms, assuming independent errors of even spread.
   *[no] Posterior on the training rows, assuming independent errors of even spread.
  }
centred = Powers and products are of centred features.
head-term = Term
head-mean = Mean
head-interval = { $level } credible interval

## The stepwise search.

stepwise = Stepwise selection
kept = Adding and removing features by BIC kept { $features }.
none-kept = Adding and removing features by BIC kept none.
folds-disagree = The search was repeated inside each fold; the folds disagree about { $features }.
folds-agree = The search was repeated inside each fold; all folds agree with each other.
no-p-values = No p-values are given, as they would ignore the search.
steps = The search, step by step. A step that lowers BIC by less than about 2 is barely supported.
first-steps = The first { $count } are shown.
