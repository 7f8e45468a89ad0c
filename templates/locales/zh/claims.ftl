### An association in words.

feature = <b>{ $feature }</b>
feature-not-adjusted = <b>{ $feature }</b>（未调整）

## Two adjusted means, and their difference.

compared = { $feature }：{ $start }{ $subject }{ $first }，{ $end }为{ $second }，{ $size }。
compared-unclear = { $feature }：{ $start }{ $subject }{ $first }，{ $end }为{ $second }，两者无明显差别。
in-brief = { $feature }（{ $means }）
brief-means = { $start }为{ $first }，{ $end }为{ $second }
in-brief-direction = { $feature }（取值越大，结果越{ $rises ->
    [yes] 高
   *[no] 低
  }）
brief-turning = { $start }为{ $first }，{ $turn }为{ $peak }，{ $end }为{ $second }
in-brief-reversed = { $said }（调整前方向相反）
brief-of-class = “{ $event }”的概率，{ $means }
brief-given = { $partner }为{ $given }的样本中，{ $means }
brief-unit = 解释{ $share }的变异
brief-constant = 其各行的{ $target }都是同一个值
next-level = { $end }为{ $second }，与{ $start }相比{ $size }。
next-leg = 此后，{ $end }为{ $second }，{ $size }。
next-leg-unclear = 此后没有明显变化，{ $end }为{ $second }。
next-leg-flat = 此后变化不大，{ $end }为{ $second }。
compared-given = { $feature }：在{ $partner }为{ $given }的样本中，{ $start }{ $subject }{ $first }，{ $end }为{ $second }，{ $size }。
compared-given-too = 在{ $partner }为{ $given }的样本中，两者分别为{ $first }和{ $second }，{ $size }。
per-step = { $way ->
    [more] { $step }，结果约高{ $amount }。
    [times] { $step }，结果约为原来的{ $amount }倍。
   *[less] { $step }，结果约低{ $amount }。
  }
unit = 仅<b>{ $feature }</b>一项就能解释{ $share }的变异：{ $start }{ $subject }{ $first }，{ $end }为{ $second }。
unit-constant = 同一<b>{ $feature }</b>的各行，{ $target }都是同一个值：{ $start }{ $subject }{ $first }，{ $end }为{ $second }。
well-filled = 只比较不少于{ $count }行的组。
averages = { $target }平均为
chance-is = “{ $target }&nbsp;=&nbsp;{ $event }”的概率为
chance-of-reaching = { $target }达到“{ $event }”及以上的概率为
quotient-is = { $quotient }为
at-value = 取{ $value }时
where-blank = { $named ->
    [yes] { $column }
   *[no] {""}
  }缺失时
where-filled = { $named ->
    [yes] { $column }
   *[no] {""}
  }未缺失时
at-date = { $value }前后
for-level = { $is_number ->
    [yes] 取{ $value }时
   *[no] { $value }组
  }
in-third = { $is_highest ->
    [yes] 最高
   *[no] 最低
  }的三分之一
in-two-thirds = { $is_highest ->
    [yes] 较高
   *[no] 较低
  }的三分之二
in-lowest = 最低的一组
in-highest = 最高的一组
in-month = { $number ->
    [n1] 1 月
    [n2] 2 月
    [n3] 3 月
    [n4] 4 月
    [n5] 5 月
    [n6] 6 月
    [n7] 7 月
    [n8] 8 月
    [n9] 9 月
    [n10] 10 月
    [n11] 11 月
   *[n12] 12 月
  }
in-weekday = { $number ->
    [n1] 周一
    [n2] 周二
    [n3] 周三
    [n4] 周四
    [n5] 周五
    [n6] 周六
   *[n7] 周日
  }

## A step in a feature.

twice = 每翻一倍
doubling = 每翻一倍
one-unit-more = 每增加 1 个单位
units-more = 每增加{ $amount }个单位
amount-more = 每增加{ $amount }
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
    [yes] { $target }无明显差别（{ $low }～{ $high }）
   *[no] 无明显差别（{ $low }～{ $high }）
  }
ratio = { $multiplied }比为{ $ratio }（{ $low }～{ $high }）
as-much = { $named ->
    [yes] { $target }的取值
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
means = { $named ->
    [yes] { $target }的均值
   *[no] 均值
  }
odds-of-success = { $target }的优势
odds-against-failures = { $target }相对于{ $failures }的优势
odds = 优势
odds-of = “{ $target }&nbsp;=&nbsp;{ $event }”的优势
odds-of-higher = { $target }处于更高等级的优势
odds-against = “{ $target }&nbsp;=&nbsp;{ $event }”相对于“{ $baseline }”的优势

## What it rests on.

between-units = { $features }的结果来自不同{ $unit }之间的比较，而它们在其他方面也可能不同。
together = { $others }与它同向变化，已一并计入。
opposed = { $others }与它反向变化，已一并计入。
tied = { $others }与它紧密相连，已一并计入。
on-their-own = 单独来看：{ $features }。
unadjusted = { $is_reversed ->
    [yes] 调整前方向相反
   *[no] 调整前
  }：{ $is_plain ->
    [yes] 分别为{ $first }和{ $second }
   *[no] { $start }为{ $first }，{ $end }为{ $second }
  }{ $because }。
because = ，因为{ $confounder }也不相同
with-outliers = 若保留离群点，{ $start }为{ $first }，{ $end }为{ $second }，{ $size }。

## Caveats.

caveat-reverses = 调整前方向相反：{ $start }为{ $first }，{ $end }为{ $second }{ $because }。
caveat-bends = { $kind ->
    [slope] 实际关系并非直线，这只是平均结果。
   *[other] 模型遗漏了部分规律，这只是近似结果。
  }
caveat-interacts = 模型遗漏了它与{ $partners }的交互作用，这只是平均结果。
caveat-moved = 剔除强影响点后，数值变化很大。
caveat-collinear = 它与其他自变量信息重叠，数值大小取决于模型纳入了哪些变量。
caveat-scale = 对{ $target }作变换后，该关联不再成立。

## Why an association is not stated.

withheld = { $features }在系数表中看似有关联，但{ $why }。
only-in-plain = { $features }在初始模型中看似有关联，但在最终模型中并不明显。
only-with-outliers = { $features }只在保留离群点时才看似有关联。
withheld-leak = 去掉泄露因变量的列后便不成立
withheld-duplicates = 剔除重复行后便不成立
withheld-group = 考虑组内相关后便不成立
withheld-curve = 考虑非线性关系后便不成立
withheld-rows = 剔除强影响点后便不成立
withheld-design_df = 抽样设计的自由度太少，无法联合检验这么多系数
withheld-few_clusters = 组数太少，组间比较不可信
withheld-aliased = 无法与其他自变量区分
withheld-trend = 改看逐期变化便不成立，可能只是走势相同
where = { $feature }为{ $value }时
members = 它也代表{ $others }。
withheld-pile = 只来自堆积在同一取值的那些行，其余各行的方向正好相反
