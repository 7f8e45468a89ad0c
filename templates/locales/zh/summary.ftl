### Page one's frame. Its paragraphs are in accuracy.ftl, recommendation.ftl and associations.ftl.

## The line under the title.

rows-read = 读入{ $count }行
totals = 其中{ $count }行为合计
rows-used = 使用{ $count }行
standing-for = 代表{ $cases }
features = { $count }个自变量
weighted = 按{ $column }加权
clustered = 按{ $column }聚类
ordered = 按{ $column }排序

## Its parts.

survival = <b>这些数据像是生存时间，因此不报告任何关联。</b>
prediction = 预测效果

## Concerns.

read-with-care = 解读须知
concern = <b>{ $check }：</b>
also-flagged = 另有较轻的问题：{ $checks }。

## The figure's caption.

sole-probability = 拟合概率随{ $feature }的变化。圆点为观测比例，应贴近曲线。
sole-fit = 拟合线及均值的{ $level }置信带（蓝）和个体值的预测带（灰）。各点应均匀散布在拟合线两侧。
sole-mean = 拟合曲线及均值的{ $level }置信带。各点应散布在曲线两侧。
outliers-drawn = 黑点为离群点，未参与拟合。

probability = “{ $event }”的概率
means-along = { $is_adjusted ->
    [yes] 调整其他自变量后，{ $subject }的均值随{ $feature }的变化及其{ $level }置信带。
   *[no] { $subject }的均值随{ $feature }的变化及其{ $level }置信带。
  }
means-by-level = { $is_adjusted ->
    [yes] 调整其他自变量后，{ $feature }各水平下{ $subject }的均值及其{ $level }置信区间。
   *[no] { $feature }各水平下{ $subject }的均值及其{ $level }置信区间。
  }
observed-means = 灰色方块是未经调整的观测均值。
means-by-unit = 各{ $feature }的{ $subject }均值，由低到高排列。
means-by-calendar = 调整各自变量后，{ $subject }的均值随{ $feature }的变化。

predictions-classification = { $model }{ $basis }的 ROC 曲线。曲线高出对角线越多，区分类别的能力越强。
predictions-regression = { $model }{ $basis }对{ $target }的预测值与实际值。预测越好，各点越贴近对角线。
