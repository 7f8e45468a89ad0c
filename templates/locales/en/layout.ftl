### The frame of a document.

contents = Contents
section-data = Data
section-effect = The effect
section-coefficients = Coefficients
section-models = Models compared
section-additive = The additive model
section-fitting = Over- and underfitting
section-further = Further models
section-diagnostics = Diagnostics
section-robustness = Does it hold?
section-solvers = Solvers
section-method = Method

figure = <b>Figure { $number }.</b>
table = <b>Table { $number }.</b>
continued = { $caption } (continued)
latex-preamble = Tables from regreport. They need \usepackage{"{"}booktabs{"}"}.

## What a screen reader says of a chart.

chart = { $titled ->
    [yes] { $title }: { $subject }. The caption describes it.
   *[no] { $subject }. The caption describes it.
  }
diagram = Diagram
axes = { $y } against { $x }
run-in = <b>{ $heading }.</b>
score = <b>{ $score }</b>: { $meaning }.
opening = Summary
section-appendix = Appendix: coefficients
section-overview = Findings and checks
section-checks = Checks
remark = Remark
section-forecast = Forecast
runner-up = { $means } ({ $basis }).
