### Page one, where an effect was asked for.

heading = { $target }与{ $feature }的关系
adjusted = 已调整{ $features }
only-by = 仅调整了{ $by }
unadjusted = 未调整任何变量

## One comparison. A statement's subject is a step or a level.

step = <b>{ $feature }</b>：{ $step }，
level = <b>{ $feature }</b>取“{ $end }”与取“{ $start }”相比，
clear = { $move }对应{ $size }，{ $p_value }。
unclear = { $move }未见与{ $target }有明确关联，{ $p_value }。
untested = { $move }{ $measure }为{ $estimate }，但现有数据无法对其作检验。
rules-out = { $measure }的估计值为{ $estimate }；数据可排除低{ $lower }以上或高{ $higher }以上的情形。
rules-out-ratios = { $measure }的估计值为{ $estimate }；数据可排除比值小于{ $low }或大于{ $high }的情形。
given = { $by }为“{ $given }”时，{ $statement }
over-all = 综合{ $by }的各水平，{ $statement }
means = { $mean }分别为{ $end }和{ $start }。
risks = { $mean }分别为{ $end }和{ $start }，相差{ $points }个百分点（{ $low }～{ $high }）。
crude-absorbed = 仅含固定效应时，{ $measure }为{ $estimate }。
reversed = 调整后方向相反。
crude = 未调整时，{ $measure }为{ $estimate }。

## Whether it differs by another column.

contrast-of-differences = 双重差分
contrast-of-slopes = 两个斜率之差
contrast-of-ratios = 两个比值之比
two-by-two = <b>{ $name }为{ $estimate }</b>，{ $p_value }。它比较的是{ $by }为“{ $given }”与为“{ $baseline }”时，因变量与{ $feature }（{ $comparison }）的关联。{ $differs ->
    [yes] {""}
   *[no] 两者没有明确差异，但数据只能排除该区间以外的值。
  }
differs = <b>与{ $feature }的关联因{ $by }而异</b>，{ $p_value }。
may-not-differ = <b>没有明确迹象表明与{ $feature }的关联因{ $by }而异</b>，{ $p_value }。
difference-untested = 现有数据无法检验与{ $feature }的关联是否因{ $by }而异。

## After the list.

in-section = 全部{ $count }项比较见“效应”一节。
only-difference = 在各水平内，与{ $feature }的关联无法同其他项区分，只能估计它在水平之间的变化。
no-estimate = 无法给出{ $feature }的效应大小。
whole = { $clear ->
    [yes] 整体检验表明{ $feature }与{ $target }有关联（{ $p_value }）。
   *[no] 整体检验未见{ $feature }有明确关联（{ $p_value }）。
  }
doubt = <b>此结果不可依赖：</b>它看似明确，但{ $why }。
other-conclusion = <b>{ $how }重新拟合，结论有变：</b>{ $estimate }。
ignores-clusters = <b>置信区间按要求把{ $unit }相同的行视为相互独立</b>，可能远窄于应有的宽度。
few-in-group = { $count ->
    [one] <b>置信区间和 p 值不可信：</b>所比较的某一组只含一个{ $unit }，聚类稳健标准误无法反映它自身的随机变异。
   *[other] <b>置信区间和 p 值不可信：</b>所比较的某一组中{ $unit }只有{ $count }个取值，不足以估计聚类稳健标准误。
  }
few-clusters = <b>{ $unit }只有{ $count }个取值，聚类稳健置信区间往往偏窄。</b>
measure-over = 总体{ $measure }（综合{ $by }各水平）
measure-for = { $measure }（{ $comparison }）
ranges = { $all ->
    [yes] 去掉任意一个协变量，{ $name }都在{ $low }与{ $high }之间。
   *[no] 去掉最强的几个协变量中的任意一个，{ $name }都在{ $low }与{ $high }之间。
  }
stays-at = { $all ->
    [yes] 去掉任意一个协变量，{ $name }仍为{ $low }。
   *[no] 去掉最强的几个协变量中的任意一个，{ $name }仍为{ $low }。
  }
e_value = 未测量的混杂因素与{ $feature }、{ $target }的相对危险度须都达到{ $estimate }（E 值），才足以抵消{ $name }；达到{ $interval }即可使其不再明确。
robustness_value = 未测量的混杂因素须同时解释{ $feature }和{ $target }剩余变异的{ $estimate }，才足以抵消{ $name }；达到{ $interval }即可使其不再明确。
benchmark = 作为参照，最强的协变量（{ $strongest }）解释了{ $target }剩余变异的{ $share }。
more-effects = { $features }的效应见“效应”一节。
adjusters = 协变量中，{ $features }也有明确关联。
