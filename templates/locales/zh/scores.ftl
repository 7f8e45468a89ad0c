### Page one: how well the target can be predicted. Each meaning follows its figure.

heading = { $target }能预测得多准
points = { $number }个百分点
median = { $has_unit ->
    [yes] （{ $unit }）半数预测
   *[no] 半数预测
  }的误差小于此数，95% 小于{ $most }
r2 = 模型能解释的差异占比（R²）
no-r2 = 模型能解释的差异占比（R²）；仍比猜固定值准
rmse = 均方根误差（大误差分量更重）；不用模型为{ $baseline }
event = { $target }&nbsp;=&nbsp;{ $level }
caught = { $rule ->
    [threshold] “{ $event }”的检出数（概率达到{ $chance }即算）
    [likelier] “{ $event }”的检出数（概率过半即算）
   *[likeliest] 最少见的“{ $event }”的检出数
  }
false-alarms = 预测为“{ $event }”时的误报数
no-alarms = 误报数（{ $has_threshold ->
    [yes] “{ $event }”的概率从未达到阈值
   *[no] 模型从未判为“{ $event }”
  }）
rarer-class = 较少见的“{ $other }”共{ $cases }例，预测正确{ $caught }例{ $is_chosen ->
    [yes] {""}
   *[no] ；加上 <code>{ $option }</code> 可让报告以它为对象
  }。
top-tenth = 只查概率最高的一成，能检出的“{ $event }”占比
accuracy = 预测准确率；不用模型为{ $baseline }
source = 以上是{ $model }在未参与建模的{ $split ->
    [time] 较晚数据
   *[other] 数据
  }上的表现。
other-model = 新数据按要求改用{ $model }预测。
predictions-chart = { $target }的实际值与预测值。预测越准，各点越贴近对角线。
gains-chart = 按预测概率从高到低排查，能检出多大比例的个案。对角线相当于随机猜测。
exact = 其他列可以精确算出{ $target }，因此这只是换算，不是预测。其中某一列可能就是由它算出的。
not-later = 这些行在时间上夹在其他行之间，对以后的行预测可能差得多。
mostly-zero = 过半的行{ $target }为0，因此典型误差偏小。
extreme = { $target }的少数极端值主导了R²和RMSE。
