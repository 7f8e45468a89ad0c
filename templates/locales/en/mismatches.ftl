### A value that differs between two sets of results, in the report's own words.

## What a key of the results is called. Any other key is spelled out, as $spelled.

key = { $key ->
    [mse] MSE
    [rmse] RMSE
    [mae] MAE
    [r2] R²
    [auc] AUC
    [brier] Brier score
    [std_error] standard error
    [std_error_hc3] HC3 standard error
    [p_value] p-value
    [f_p_value] p-value
    [lr_p_value] p-value
    [statistic] test statistic
    [ci_low] interval’s lower end
    [ci_high] interval’s upper end
    [low] interval’s lower end
    [high] interval’s upper end
    [robust_std_error] robust error
    [robust_p_value] robust p-value
    [robust_ci_low] robust interval’s lower end
    [robust_ci_high] robust interval’s upper end
    [standardised] standardised coefficient
    [adj_r2] adjusted R²
    [sigma] residual SD
    [sd] SD
    [f_statistic] F
    [aic] AIC
    [bic] BIC
    [press] leave-one-out squared error
    [df] degrees of freedom
    [df_model] model degrees of freedom
    [df_residual] residual degrees of freedom
    [robust_df] robust degrees of freedom
    [gvif] VIF
    [vif] VIF
    [cooks_distance] Cook’s distance
    [top_cooks] most influential rows
    [breusch_pagan] Breusch-Pagan test
    [reset] RESET test
    [shapiro] Shapiro-Wilk test
    [durbin_watson] Durbin-Watson statistic
    [anova_type2] tests of whole features
    [rows_used] number of rows used
    [rows_read] number of rows read
    [train_rows] number of training rows
    [test_rows] number of test rows
    [folds] number of folds
    [table_sha256] table’s hash
    [scored_sha256] hash of the scored rows
    [unordered_hash] hash of the rows
    [notes] notes on the file
    [dropped] rows left out
    [claims] stated associations
    [withheld] associations withheld
    [claims_read_after] decisions behind page one
    [reported] reported model
    [compared] data of the models that predict
    [recommended] recommended model
    [inference] coefficient table
    [coefficients] terms
    [params] settings
    [penalized] penalized terms
    [degrees] degrees tried
   *[other] { $spelled }
  }
part = { $part ->
    [train] training
    [cv] cross-validated
   *[test] test
  }

## Where the value is.

whole = The { $what }
in-reported = { $place }, in the reported model
in-formula = { $place }, in { $formula }
of-nested-test = The { $what } of the test against the model before
in-compared = { $place }, for the models that predict
of = The { $what } of { $owner }
of-test = The { $what } of the { $test }
of-fit = The { $what } of the fit
of-marginal-effect = The { $what } of the marginal effect of { $term }
of-row = The { $what } of data row { $row }
score = The { $part } { $metric } of { $model }
scores = The { $part } scores of { $model }
score-interval = The interval of the { $part } { $metric } of { $model }
gap = The { $part } gap in loss of { $model }
coefficient = The coefficient of { $term } in { $model }
importance = The importance of { $term } in { $model }
comparison = The comparison of the models
check-result = The result of the { $check } check
check-evidence = The evidence of the { $check } check
association = { $key ->
    [estimate] The size of the association with { $feature }
    [start_mean] The mean in the association with { $feature }
    [end_mean] The mean in the association with { $feature }
    [low] The interval’s lower end of the association with { $feature }
    [high] The interval’s upper end of the association with { $feature }
   *[other] The wording of the association with { $feature }
  }
refit = The refit under “Does it hold?”
setting = The setting --{ $option }

## Values that cannot be quoted.

no-value = nothing
many-values = values
empty-list = none

## The effect.

effect = The { $what } in the effect of { $feature }
table-one = An entry in the table of the rows by { $feature }
