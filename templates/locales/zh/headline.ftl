### The title of page one. It has no full stop, and names keep their own case.

amount = { $where }，{ $target }{ $is_higher ->
    [yes] 更高
   *[no] 更低
  }
chance = { $where }，“{ $event }”的可能性{ $is_higher ->
    [yes] 更大
   *[no] 更小
  }
both = { $first }、{ $second }
along = { $feature }{ $rises ->
    [yes] 较大
   *[no] 较小
  }时
in-time = { $feature }{ $rises ->
    [yes] 较晚
   *[no] 较早
  }时
mainly = { $where }（{ $is_only ->
    [yes] 主要限于
   *[no] 尤其是
  }{ $partner }为{ $given }的情形）
than = { $where }（对比{ $other }）
against-trend = { $when }，相对而言，{ $where }
after = { $is_relative ->
    [yes] 事件发生后
   *[no] { $baseline }之后，与其余样本相比，{ $treated }
  }
unit = 不同{ $unit }之间，{ $target }相差很大
depends = { $feature }与{ $target }的关系因{ $by }而异
no-shift = 未见{ $feature }各组的{ $target }差距随{ $by }明显变化
linked = { $target }与{ $features }明显相关
nothing = 未发现与{ $target }明显相关的因素
unclear = { $features }不同时，{ $target }未见明显差别
unestimated = 现有数据无法估计{ $target }与{ $features }的关联强弱
unclear-after = { $after }，未见{ $target }明显变化
mixed-after = { $after }，{ $target }有升有降
unreliable = 本次分析无法就{ $target }得出可靠结论
survival = { $target }涉及随访时间，需要用生存分析
arithmetic = { $subject }可由{ $columns }直接算出
within = 预测{ $target }，半数误差在{ $miss }以内
right = 模型判断{ $target }的准确率为{ $share }
ranked = 概率最高的一成个案涵盖了{ $share }的“{ $event }”
unpredicted = 尚无模型被证实能预测{ $target }
extreme = { $feature }在{ $value }左右时，{ $is_chance ->
    [yes] “{ $subject }”的可能性
   *[no] { $subject }
  }{ $is_peak ->
    [yes] 最高
   *[no] 最低
  }
together = 各列合起来与{ $target }有关，但分不清是哪一列
forecasts-within = { $target }的预测有一半误差不超过{ $miss }
between = { $start }至{ $end }之间，{ $where }
and-unit = { $title }；不同{ $unit }之间{ $is_large ->
    [yes] 相差很大
   *[no] 也有差别
  }
but = { $title }；{ $where }则{ $is_chance ->
    [yes] { $is_higher ->
    [yes] 更大
   *[no] 更小
  }
   *[no] { $is_higher ->
    [yes] 更高
   *[no] 更低
  }
  }
at-pile = { $feature }{ $is_at ->
    [yes] 为
   *[no] 不为
  }{ $value }时
