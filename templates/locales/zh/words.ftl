### Phrases that several sections use.
###
### In any file, a message may use <b>, <i>, <code>, <sup> and &nbsp;. A line break within it is a space.

## Punctuation and lists.

sentence-gap = {""}
comma = 、
pause = ，
semicolon = ；
list-and = { $items }和{ $last }
list-or = { $items }或{ $last }
more = 另外{ $count }项
between = { $low }～{ $high }
quoted = “{ $text }”

## Counts and units.

rows = { $count }行
cases = { $count }例
rate = 发生率（{ $quotient }）
share = 比例（{ $quotient }）
in-unit = { $number }&nbsp;{ $unit }
percentage-points = { $number }&nbsp;个百分点

## A row by its number, and where it is in its source.

data-rows = 第{ $numbers }行
located-row = { $number }（{ $place }）
place-line = 文件第{ $number }行
place-row = 原表第{ $number }行
place-sheet-row = 工作表第{ $number }行
place-record = 第{ $number }条记录
in-file = { $file }{ $place }

## The analysis.

title-regression = { $target }的回归分析
title-classification = { $target }的分类分析
polynomial = { $degree }次多项式

unavailable-too_many_classes = 未拟合：类别过多，无法为每类各拟合一组曲线。
unavailable-too_many_terms = 未拟合：项数过多时很慢，且结果与最小二乘相同。可用 --models gd 指定。
unavailable-too_few_rows = 未拟合：项数多而样本太少。
unavailable-no_folds = 未拟合：无法用交叉验证调参。
unavailable-not_estimable = 未拟合：不存在有限的估计值。
unavailable-diverged = 在此学习率下发散。
unavailable-not_installed = 未拟合：未安装 XGBoost（<code>pip install xgboost</code>），或无法加载。

basis-test = 在测试集（{ $rows }行）上
basis-cv = 在{ $folds }折交叉验证中
basis-train = 在拟合所用的数据上

unsupported = { $split ->
    [time] 按此时间顺序，{ $obstacle }
    [group] 整组留出时，{ $obstacle }
   *[other] 行数太少，{ $obstacle }
  }
obstacle-classification = 无法使拟合和评估所用的数据都含有两个类别
obstacle-regression = 无法使{ $target }在拟合和评估所用的数据中都有变异

drawn-sample = 图中至多显示随机抽取的{ $rows }行（种子固定）。
rate-per = 每{ $unit } { $exposure }的{ $target }
