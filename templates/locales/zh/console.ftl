### What the command prints around a summary.

## Progress.

starting = 正在启动
predicting = 正在预测
typing = 正在识别各列的类型
searching = 正在尝试其他模型
drawing = 正在绘图
laying-out = 正在排版 PDF
scoring = 正在评估各模型
reading = 正在读取
fitting = 正在拟合
checking = 正在检查
imputing = 正在插补
reading-rows = 正在读取：{ $rows }行
fitting-model = 正在拟合：{ $model }
predicting-rows = 正在预测：{ $rows }行

## What was done.

wrote = 已写入：{ $file }
predicted = 已用{ $model }预测{ $target }。{ $counts }。
count-rows = 共{ $count }行
count-filled = { $count }行的缺失值已填补
count-extrapolated = { $count }行超出数据范围
count-unpredicted = { $count }行未能预测
see-note = 详见 <code>note</code> 列。
