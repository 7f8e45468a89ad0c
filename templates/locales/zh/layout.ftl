### The frame of a document.

contents = 目录
section-data = 数据
section-effect = 效应
section-coefficients = 回归系数
section-models = 模型比较
section-additive = 可加模型
section-fitting = 过拟合与欠拟合
section-further = 其他模型
section-diagnostics = 回归诊断
section-robustness = 稳健性
section-solvers = 求解算法
section-method = 方法

figure = <b>图 { $number }</b>{"\u3000"}
table = <b>表 { $number }</b>{"\u3000"}
continued = { $caption }（续）
latex-preamble = regreport 生成的表格。请加载 \usepackage{"{"}ctex,booktabs{"}"}，并用 xelatex 或 lualatex 编译。

## What a screen reader says of a chart.

chart = { $titled ->
    [yes] { $title }：{ $subject }。说明见图注。
   *[no] { $subject }。说明见图注。
  }
diagram = 示意图
axes = 纵轴为{ $y }，横轴为{ $x }
run-in = <b>{ $heading }。</b>
score = <b>{ $score }</b>：{ $meaning }。
opening = 摘要
section-appendix = 附录：回归系数
section-overview = 其他发现与检查
section-checks = 检查
remark = 备注
section-forecast = 时间序列预测
runner-up = { $means }（{ $basis }）。
