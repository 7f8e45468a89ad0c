### Gaps that were imputed.

source = 其中{ $rows }行含插补值
filled = 有{ $rows }行在{ $columns }上有缺失，已作{ $copies }次插补。
who-uses-what = 以下描述性统计基于观测值。估计和检验合并了各插补数据集的结果；各项检查和图中的点基于第一个插补数据集。

## The tables.

pooled = 已按 Rubin 法则合并{ $copies }次插补的结果。
information = 缺失使系数的信息量至多损失{ $share }（{ $term }的缺失信息比例）。
whole-fit = 检验为合并各次插补的 Wald 检验。R²、标准差、离差、AIC 和 BIC 由各插补数据集的均值算得，其余数值来自第一个插补数据集。

## The method.

method = 在随机缺失的假定下，用链式方程对自变量的缺失值作{ $copies }次多重插补（数值变量用贝叶斯回归加残差重抽样，分类变量用 Logistic 回归），插补模型包含因变量、模型的其他项，以及规模、时间和分组变量（如有）。对于计数、曲线项和交互项，抽取值按模型的似然加权。
method-pooling = 估计值按 Rubin 法则合并，自由度采用 Barnard-Rubin 校正，联合检验采用 D1 法。
method-others = 各项检查和模型选择均使用第一个插补数据集。预测模型中的缺失值只用其他自变量作单次插补，不使用因变量。
