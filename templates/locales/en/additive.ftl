### The additive model's curves and products.

sum = { $scale ->
   *[own] The additive model predicts { $subject } as a constant plus one curve for each feature.
    [root] The additive model predicts the square root of { $subject } as a constant plus one curve for each feature,
      and corrects for the way back. The training rows chose that scale.
    [log] The additive model predicts the natural logarithm of { $subject } as a constant plus one curve for each feature,
      and corrects for the way back. The training rows chose that scale.
    [log_mean] The additive model predicts the natural logarithm of the mean of { $subject } as a constant plus one curve for each feature.
    [log_odds] The additive model predicts the log odds of { $subject } as a constant plus one curve for each feature.
    [class_odds] The additive model predicts the log odds of { $subject } as a constant plus one curve for each feature.
    [each_class] The additive model predicts the log odds of each class of { $subject }, against the rest, as a constant plus one curve for each feature.
  }
products = { $count ->
    [0] It has no products of features.
    [1] For one pair of features, a product lets the curve of one depend on the other.
   *[other] For { $count } pairs of features, a product lets the curve of one depend on the other.
  }
some-features = It uses { $used } of the { $features } features.
no-claims = The curves show how it predicts. They are shrunk and untested, and the curves of related features can share a shape or cancel each other.
curves = What each feature adds on the training rows, apart from its products, on one scale and with the largest first.
  A curve spans the middle 98% of the rows, and its dots mark the deciles. A category shows its commonest levels.
largest = The { $count } largest are shown.
pairs = The strongest products: what two features add together, at low, middle and high values or the commonest levels of one.
  Without the product the lines would be parallel. Some of these combinations may be rare in the data.
