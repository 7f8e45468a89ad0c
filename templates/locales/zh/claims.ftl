### An association in words.

feature = <b>{ $feature }</b>
feature-not-adjusted = <b>{ $feature }</b>（未调整）

slope = { $feature }：{ $step }，对应{ $size }。
interaction = { $feature }：{ $step }，在{ $partner }为{ $at }时对应{ $size }，为{ $second_at }时对应{ $second_size }。
curve = { $feature }呈曲线关系：从{ $start }到{ $end }，对应{ $size }。
curve-twice = { $feature }呈曲线关系：从{ $start }到{ $end }，对应{ $size }；再到{ $second_end }，对应{ $second_size }。
level = { $feature }：与“{ $start }”相比，“{ $end }”对应{ $size }。
two-levels = { $feature }：与“{ $start }”相比，“{ $end }”对应{ $size }，“{ $second_end }”对应{ $second_size }。
a-value-of = 取值{ $value }

## A step in a feature.

twice = 每翻一倍
one-unit-more = 每多 1 个单位
units-more = 每多{ $amount }个单位
amount-more = 每多{ $amount }
days-later = 每晚{ $days }天

## The size of a change in the target, with its interval.

higher = { $named ->
    [yes] { $target }高{ $amount }（{ $low }～{ $high }）
   *[no] 高{ $amount }（{ $low }～{ $high }）
  }
lower = { $named ->
    [yes] { $target }低{ $amount }（{ $low }～{ $high }）
   *[no] 低{ $amount }（{ $low }～{ $high }）
  }
no-clear-difference = { $named ->
    [yes] { $target }无明确差异（{ $low }～{ $high }）
   *[no] 无明确差异（{ $low }～{ $high }）
  }
ratio = { $multiplied }为{ $ratio }倍（{ $low }～{ $high }）
as-much = { $named ->
    [yes] { $target }
   *[no] 取值
  }
rate = { $named ->
    [yes] 每单位{ $exposure }的{ $target }发生率
   *[no] 发生率
  }
count = { $named ->
    [yes] { $target }的期望计数
   *[no] 期望计数
  }
odds-of-success = { $target }的优势
odds-against-failures = { $target }相对于{ $failures }的优势
odds = 优势
odds-of = “{ $target }&nbsp;=&nbsp;{ $event }”的优势
odds-against = “{ $target }&nbsp;=&nbsp;{ $event }”相对于“{ $baseline }”的优势

## What it rests on.

between-units = 这一结果来自不同{ $unit }之间的比较，而它们在其他方面也可能不同。
together-adjusted = 它与{ $others }高度重叠，其单独的贡献并不确定。
together-group = 它与{ $others }无法区分，在此代表这一组变量，因此未控制组内其余变量。
together-alone = 它与{ $others }无法区分，在此代表这一组变量。
with-outliers = 若保留离群点：{ $size }。
move-with-outliers = 若保留离群点，从{ $start }到{ $end }：{ $size }。

## Caveats.

caveat-reverses = 不控制其他自变量时，方向相反。
average = 这是平均结果，具体大小因{ $partner }而异。
caveat-bends = { $kind ->
    [slope] 实际关系并非直线，这只是平均结果。
   *[other] 模型遗漏了部分规律，这只是近似结果。
  }
caveat-interacts = 模型遗漏了它与{ $partners }的交互作用，这只是平均结果。
caveat-moved = 剔除强影响点后，其大小变化很大。
caveat-collinear = 它与其他自变量重叠，其大小取决于模型纳入了哪些变量。
caveat-scale = 对{ $target }作变换后，该关联不再成立。

## Why an association is not stated.

withheld = { $features }在系数表中看似有关联，但{ $why }。
only-in-plain = { $features }在初始模型中看似有关联，但在报告模型中并不明确。
only-with-outliers = { $features }只在保留离群点时才看似有关联。
withheld-leak = 去掉因变量的副本后便不成立
withheld-duplicates = 剔除重复行后便不成立
withheld-group = 考虑聚类后便不成立
withheld-curve = 考虑非线性关系后便不成立
withheld-rows = 剔除强影响点后便不成立
withheld-few_clusters = 聚类太少，聚类之间的比较不可信
withheld-aliased = 无法与其他自变量区分
withheld-trend = 在一阶差分中不成立，可能只是共同趋势
