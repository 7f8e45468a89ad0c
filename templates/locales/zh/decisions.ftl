### The reported model: what kind it is, and why it is not the plain one.

model = <b>模型</b>采用{ $estimator }。
ordinary = 普通最小二乘法
weighted = 加权最小二乘法
estimator-binomial = Logistic 回归
estimator-multinomial = 多项 Logistic 回归
of-trials = 二项（Logistic）回归
firth = 经 Firth 校正的{ $estimator }
of-quotient = { $estimator }（针对{ $quotient }）
with-effects = 含{ $columns }固定效应的{ $estimator }


## Gaps.

kind-gaps_as_level = { $follows ->
    [yes] { $columns }的缺失随{ $others }而定，按“不适用”处理，相应的行予以保留。
   *[no] { $columns }的缺失值不作插补，而是单设一项，相应的行予以保留。
  }
kind-impute = { $columns }的缺失值已根据其他各列插补，相应的行予以保留。
kind-fill = { $columns }的少量缺失值以中位数或最常见的水平填补，从而保留这些行。
kind-gappy = { $columns }大部分缺失，或从是否缺失就能得知{ $target }，因此未纳入模型。

## What a row is.

kind-frequency = 该文件是频数表，因此每行代表的例数取自{ $columns }。
kind-duplicates = 有{ $count }行与前面的行重复，且无法用巧合解释，已予剔除。
trials = { $target }从不超过{ $total }，因此对它占后者的比例建模。
rest-of-trials = { $column }是该总数的其余部分，未纳入模型。
kind-failures = { $target }与{ $columns }像是同一批试验两种结果的计数，因此对前者占两者之和的比例建模。
exposure = { $is_seen ->
    [yes] { $target }大致与{ $columns }成正比，因此以后者为暴露量，对发生率建模。
   *[no] { $columns }像是{ $target }的暴露量，因此对发生率建模；数据与此不矛盾，但只能粗略印证。
  }
exponent = 它与该列的{ $exponent }次幂成正比（标准误{ $error }），而发生率模型假定幂次为 1。

## Units and codes.

kind-unit = { $columns }相同的行同属一组，因此按其{ $units }个取值计算聚类稳健标准误。
kind-absorb = { $differs ->
    [yes] 只在同一{ $columns }内部比较（固定效应），因为组间比较得到的斜率与此不同。
   *[no] 只在同一{ $columns }内部比较（固定效应）。
  }
kind-twins = { $columns }只是{ $others }的另一种形式，未纳入模型。
kind-firth = 类别分离时普通估计不存在，因此允许采用 Firth 估计。
kind-redundant = { $columns }与其余自变量重叠，或几乎不提供新的信息，因此未加控制。
kind-nested = { $columns }的水平几乎决定了{ $others }，因此未加控制。
kind-thin_levels = { $columns }的水平很多，而各水平的行数很少，因此未加控制。
settled = { $columns }由{ $others }决定，未纳入模型。
kind-codes = { $columns }的取值像是代码，或不呈线性关系，因此按分类变量处理。

## Columns that were made from the target.

leak-copy = 由{ $columns }几乎能直接得知{ $target }，因此未纳入模型。
leak-cut = { $columns }是由{ $target }分段得到的，未纳入模型。
leak-contest = { $columns }仅表示{ $target }是否大于另一列，未纳入模型。
leak-rate = 由{ $columns }连同其他列可以算出{ $target }，因此未纳入模型。
leak-multiple = { $columns }看来是由{ $target }按一个或几个固定比率算出的，未纳入模型。
leak-change = { $columns }反映的是{ $target }与另一列之间的差距，未纳入模型。
leak-product = { $target }是由{ $columns }算出的，因此这些列未纳入模型。
leak-sum = { $target }可由{ $columns }算出，因此这些列未纳入模型。
leak-whole = { $columns }包含{ $target }，未纳入模型。
leak-bounds = { $columns }是{ $target }的上下界，未纳入模型。
leak-rule = { $target }由{ $columns }按规则确定，因此后者未纳入模型。
leak-part = { $columns }像是{ $target }的组成部分，未纳入模型。

## Family, scale, outliers, shape and errors.

as-count = { $target }按计数资料建模，拟合效果明显优于最小二乘法。
as-positive = { $target }恒为正，且波动与均值成比例，因此对其均值之比建模。
as-amount = { $target }是可以为零的数量，因此对其均值之比建模，拟合值不会小于零。
as-share = { $target }按比例处理，直线拟合会超出其取值范围。
as-ordinal = { $target }的各等级有顺序，由低到高为{ $levels }。
overdispersed = 计数的方差是泊松模型假定的{ $dispersion }倍，因此采用负二项回归。
kind-logs = { $columns }取对数后拟合更好，因此作了对数变换。
outliers = { $rows }偏离其余数据的拟合值超过{ $sigmas }倍残差标准差，已作为离群点剔除。
odd_values = { $rows }的{ $columns }像是录入错误，已予剔除。
kind-curve = 数据中明显存在{ $shapes }，已纳入模型。
row-order = 相邻各行的残差存在自相关，因此把行的顺序视为时间顺序，并据此校正标准误。
kind-time = 按{ $columns }排序后残差存在自相关，已据此校正了标准误。

## The models that predict.

separate = { $rescaled ->
    [yes] 预测模型与最终模型分开拟合：前者在{ $target }的原始尺度上拟合
   *[no] 预测模型与最终模型分开拟合
  }{ $outliers ->
    [yes] ，且保留了离群点。
   *[no] 。
  }
order-unused = 各等级有顺序，但本模型没有利用：{ $is_chosen ->
    [yes] 有序模型要求各等级共用一个优势比，而数据不支持这一点，或无法估计。
   *[no] 可改用<code>--family ordinal</code>。
  }
kind-piles = { $columns }中有许多行同取一个远离其余取值、也不在其趋势线上的值，因此为它单独设项。
