"""The default report, scripted with stock libraries: what regreport's speed is measured against.

Usage: python benchmarks/baseline.py DATA.csv TARGET OUTPUT_STEM

It is written to be quick: closed-form influence, VIFs from one inverse, RidgeCV's efficient leave-one-out
path, a sample for the polynomial curve and the point clouds, and PNG figures.
"""

import base64
import io
import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import statsmodels.api as sm
from jinja2 import Template
from matplotlib.figure import Figure
from scipy import stats
from sklearn import linear_model, metrics
from sklearn.dummy import DummyRegressor
from sklearn.model_selection import KFold, cross_validate, learning_curve, train_test_split, validation_curve
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from statsmodels.stats.diagnostic import het_breuschpagan, linear_reset
from statsmodels.stats.stattools import durbin_watson
from weasyprint import HTML

PAGE = """<html><style>@page{size:A4;margin:2cm} body{font:10pt serif} img{width:48%} td{text-align:right}</style>
<h1>Regression of {{ target }}</h1>{% for name, table in tables.items() %}<h2>{{ name }}</h2>{{ table }}{% endfor %}
{% for image in images %}<img src="data:image/png;base64,{{ image }}">{% endfor %}</html>"""
FOLDS = KFold(5)
SCORES = {"mse": metrics.mean_squared_error, "mae": metrics.mean_absolute_error, "r2": metrics.r2_score}
SAMPLE = 20_000


def inference(X, y):
    fit = sm.OLS(y, sm.add_constant(X)).fit()
    influence = fit.get_influence()
    table = pd.DataFrame({"estimate": fit.params, "error": fit.bse, "p": fit.pvalues, "hc3": fit.HC3_se})
    table[["low", "high"]] = fit.conf_int()
    table["vif"] = pd.Series(np.diag(np.linalg.inv(np.corrcoef(X.T))), X.columns)
    tests = {
        "r2": fit.rsquared,
        "aic": fit.aic,
        "breusch_pagan": het_breuschpagan(fit.resid, fit.model.exog)[1],
        "reset": float(linear_reset(fit, power=3, use_f=True).pvalue),
        "durbin_watson": durbin_watson(fit.resid),
        "shapiro": stats.shapiro(fit.resid[:5000]).pvalue,
    }
    rows = pd.DataFrame({"fitted": fit.fittedvalues, "residual": influence.resid_studentized_internal})
    return table, tests, rows.assign(leverage=influence.hat_matrix_diag, cooks=influence.cooks_distance[0])


def compare(X, y, X_test, y_test):
    ridge = linear_model.RidgeCV(np.logspace(-3, 5, 50)).fit(X, y)
    lasso, net = linear_model.LassoCV(cv=FOLDS).fit(X, y), linear_model.ElasticNetCV(cv=FOLDS).fit(X, y)
    models = {
        "baseline": DummyRegressor(),
        "ols": linear_model.LinearRegression(),
        "ridge": linear_model.Ridge(ridge.alpha_),
        "lasso": linear_model.Lasso(lasso.alpha_),
        "elastic_net": linear_model.ElasticNet(net.alpha_),
        "gd": linear_model.SGDRegressor(random_state=0),
    }
    scoring, rows = {name: metrics.make_scorer(score) for name, score in SCORES.items()}, {}
    for name, model in models.items():
        folded = cross_validate(model, X, y, cv=FOLDS, scoring=scoring)
        model.fit(X, y)
        rows[name] = {f"cv {key}": folded[f"test_{key}"].mean() for key in SCORES}
        for part, actual, predicted in (("train", y, model.predict(X)), ("test", y_test, model.predict(X_test))):
            rows[name] |= {f"{part} {key}": score(actual, predicted) for key, score in SCORES.items()}
    return pd.DataFrame(rows).T, models, lasso, net


def picture(label, *lines, points=False, log=False):
    figure = Figure((4.5, 3.2), layout="tight")
    axes = figure.subplots()
    for x, y in lines:
        axes.plot(x, y, "." if points else "-")
    axes.set(xlabel=label, xscale="log" if log else "linear")
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=150)
    return base64.b64encode(file.getvalue()).decode()


def main(path, target, stem):
    data = pd.read_csv(path).dropna()
    X, y = pd.get_dummies(data.drop(columns=target), drop_first=True, dtype=float), data[target]
    table, tests, rows = inference(X, y)
    X_train, X_test, y_train, y_test = train_test_split(X.to_numpy(), y.to_numpy(), test_size=0.2, random_state=42)
    scaler = StandardScaler().fit(X_train)
    X_train, X_test = scaler.transform(X_train), scaler.transform(X_test)
    scores, models, lasso, net = compare(X_train, y_train, X_test, y_test)

    common = {"cv": FOLDS, "scoring": "neg_mean_squared_error"}
    polynomial = make_pipeline(PolynomialFeatures(), linear_model.LinearRegression())
    degrees = [1, 2, 3] if X.shape[1] <= 10 else [1, 2]
    by_degree = validation_curve(
        polynomial,
        X_train[:SAMPLE],
        y_train[:SAMPLE],
        param_name="polynomialfeatures__degree",
        param_range=degrees,
        **common,
    )
    alphas = np.logspace(-2, 5, 10)
    by_alpha = validation_curve(
        linear_model.Ridge(), X_train, y_train, param_name="alpha", param_range=alphas, **common
    )
    sizes, *by_size = learning_curve(linear_model.LinearRegression(), X_train, y_train, **common)
    path_alphas, path_coefficients, _ = linear_model.lasso_path(X_train, y_train - y_train.mean())

    shown = rows.sample(min(len(rows), 3000), random_state=0)
    images = [
        picture("fitted", (shown.fitted, shown.residual), points=True),
        picture("fitted", (shown.fitted, np.sqrt(shown.residual.abs())), points=True),
        picture("leverage", (shown.leverage, shown.residual), points=True),
        picture("normal quantile", stats.probplot(shown.residual, fit=False), points=True),
        picture(X.columns[0], (X.iloc[:3000, 0], y[:3000]), points=True),
        picture("predicted", (models["ols"].predict(X_test[:3000]), y_test[:3000]), points=True),
        picture("estimate", (table.estimate, table.index), points=True),
        picture("degree", *((degrees, -part.mean(1)) for part in by_degree)),
        picture("ridge alpha", *((alphas, -part.mean(1)) for part in by_alpha), log=True),
        picture("lasso alpha", (lasso.alphas_, lasso.mse_path_.mean(1)), log=True),
        picture("elastic net alpha", (net.alphas_, net.mse_path_.mean(1)), log=True),
        picture("lasso alpha", (path_alphas, path_coefficients.T), log=True),
        picture("training rows", *((sizes, -part.mean(1)) for part in by_size)),
    ]
    penalized = pd.DataFrame({name: models[name].coef_ for name in ("ols", "ridge", "lasso", "elastic_net")}, X.columns)
    frames = {"Data": data.describe().T, "Coefficients": table, "Models": scores, "Penalized": penalized}
    frames |= {"Tests": pd.DataFrame([tests]), "Influence": rows.nlargest(5, "cooks")}
    tables = {name: frame.to_html(float_format="%.3g") for name, frame in frames.items()}
    html = Template(PAGE).render(target=target, tables=tables, images=images)
    Path(f"{stem}.html").write_text(html, "utf-8")
    Path(f"{stem}.json").write_text(json.dumps({name: frame.to_dict() for name, frame in frames.items()}), "utf-8")
    HTML(string=html).write_pdf(f"{stem}.pdf")


if __name__ == "__main__":
    main(*sys.argv[1:])
