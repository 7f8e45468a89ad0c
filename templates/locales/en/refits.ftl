### What a remedy does. Each phrase follows “refitted”.

remedy-duplicates = without the duplicate rows
remedy-leak = without { $subject }
remedy-without = without { $subject }
remedy-rows = without { $subject }
remedy-curve = allowing for { $subject }
remedy-group = with errors clustered by { $subject }
remedy-time = with errors that allow for the order of { $subject }
remedy-with_outliers = with the outliers
remedy-impute = with the gaps in { $subject } imputed
remedy-complete = on the complete rows alone
remedy-family = as a negative binomial model
remedy-scale = with { $subject }({ $target }) as the target

## The shapes that a straight fit misses.

curves = { $count ->
    [one] the curve in { $features }
   *[other] the curves in { $features }
  }
interactions = { $count ->
    [one] the interaction of { $pairs }
   *[other] the interactions of { $pairs }
  }
pair = { $first } with { $second }
curves-and-interactions = { $curves }, and { $interactions }
