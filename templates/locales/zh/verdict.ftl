### The verdict of page one, and its one reason. The reader is no statistician.

holds = <b>{ $subject ->
    [result] 结果可靠。
    [predictions] 预测经得起检验。
   *[findings] 结论可靠。
  }</b>
care = <b>{ $subject ->
    [result] 结果基本成立，但需谨慎。
    [predictions] 预测可用，但需谨慎。
   *[findings] 结论基本成立，但需谨慎。
  }</b>
unreliable = <b>{ $subject ->
    [result] 这一结果不可采信。
    [predictions] 这些预测不可采信。
   *[findings] 这些结论不可采信。
  }</b>
exact = <b>这是算术关系，不是新发现。</b>它只说明各列是怎样算出来的，不说明因果。
nothing = <b>尚无定论。</b>也可能确有关联，只是太弱，现有数据看不出来。
unsized = <b>这一关联需谨慎看待。</b>现有数据看不出它有多强。
in-other-models = 试过的其他模型结论一致。
no-doubt = { $subject ->
    [result] 这难以用巧合解释，各项检查也未推翻。
   *[findings] 这些都难以用巧合解释，各项检查也未推翻。
  }
no-proof = 可能有下述范围内的差别，也可能没有差别。
tested = 评估用的是未参与建模的数据。
survival = { $is_sure ->
    [yes] { $duration }和{ $event }记录的随访可能在事件发生前就结束，而这里的模型没有考虑这一点。
   *[no] 若{ $duration }是随访时间，且可能在{ $event }发生前截止，这些模型就会误导人。
  }
leak = 由{ $features }几乎能直接得知{ $target }，答案可能本就在数据里。
duplicates = 有{ $count }行与前面重复，证据因此被夸大。
unweighted = 该文件以{ $column }为个案权重，而本次分析未加权。
dependent-clustered = { $column }相同的行彼此相关，因此数值不像下面的范围所示那么确定。
dependent-serial = 按{ $column }看，各行前后相关，因此数值不像下面的范围所示那么确定。
trending = 按{ $is_file ->
    [yes] 文件中的顺序
   *[no] { $column }
  }看，各行前后相关，走势相近就容易看似有关。
imputed = { $columns }有四分之一以上的值缺失，只能靠估计补上。
given-up = { $columns }缺失太多，未能纳入模型。
rows-lost = { $share }的行因缺失而未纳入，其情况可能不同。
separated = 部分数据的{ $target }完全相同，所给数值只是粗略估计。
few-rows = { $is_of_class ->
    [yes] 较少见的结果只有{ $rows }行，对这个模型来说偏少。
   *[no] 数据只有{ $rows }行，对这个模型来说偏少。
  }
few-units = 数据只来自{ $count }个{ $unit }，区间可能偏窄。
tiny-group = 其中一组只有{ $count }个{ $unit }，分不清是真有差别还是巧合。
classical = 区间按要求未考虑数据波动不均，可能偏窄。
pile = { $share }的行{ $target }恰为{ $limit }，平均值把两类情形混在了一起。
uneven-levels = 在{ $target }的不同等级上，关联强弱不一，所给数值只是平均情形。
influential = 有{ $rows }行数据左右了模型。
companions = 前提是{ $columns }不是{ $target }的结果或另一种度量；否则应改看{ $instead }。
outliers = { $feature }的关联强弱取决于是否剔除极端值。
fragile = 换一种合理的模型，与{ $feature }的关联便{ $is_reversed ->
    [yes] 方向相反。
   *[no] 不再明显。
  }
caveat-reverses = { $features }的关联方向取决于是否控制其他因素。
caveat-moved = { $features }的关联强弱受少数几行左右。
caveat-collinear = { $features }与其他因素重叠，难以分清各占多少。
caveat-bends = 模型未完全反映{ $features }的规律，所给数值只是近似值。
pre-trend = 差别在事件发生前就有，未必由事件造成。
no-estimate = 现有数据无法估计{ $feature }的关联强弱。
doubt = 关联看似明显，但{ $why }。
other-conclusion = { $how }重新拟合，结论便会改变。
adjuster = 若不控制{ $adjuster }，关于{ $feature }的结论便会改变。
untested = 留不出数据来检验预测效果。
no-better = 各模型都不比每次猜同一个答案明显更准。
unsteady = { $is_worse ->
    [yes] 换一批未参与建模的数据再测，表现更差，实际效果可能不如下面所示。
   *[no] 换一批未参与建模的数据再测，表现更好，可见下面的数字只是粗略估计。
  }
miscalibrated = 预测的概率可用于排序，但不宜当作真实概率。
dependent-scores = 各行因{ $column }而彼此相关，对新个案的预测可能不如下面所示。
survives = 但方向依然成立。
unadjusted = 与{ $features }的关联未经调整，可能由其他因素造成。
shared-periods = 各{ $unit }逐期同涨同落，因此{ $features }的数值不像下面的范围所示那么确定。
perhaps-weighted = 若{ $column }是抽样权重，这些结果只反映样本，不代表总体。
alike = 有{ $count }行与前面的行完全相同；若是重复录入，证据就被夸大了。
