### Two reports compared, by `regreport diff`.

title = 报告的变化
source = 从{ $old }到{ $new }

## The same analysis twice.

nothing = 没有变化：数据、设置和结果都相同。
nothing-but-text-unread = 数据、设置和结果都相同。两份报告格式不同，未比较可见文字；可用 <code>regreport verify</code> 核验。
results-differ = <b>数据和设置相同，但部分结果不同。</b>
text-differs = <b>数据和设置相同，但可见文字不同。</b>
may-be-edited = 其中一份可能被改动过；可用 <code>regreport verify</code> 查明是哪一份。
other-file = 数据表来自另一个文件，因此文件名、哈希值或行号可能不同。
value = { $place }：原为{ $old }，现为{ $new }。
edit = “{ $old }”现为“{ $new }”。

## Conclusions.

target = <b>因变量已改变</b>，由{ $old }变为{ $new }，因此估计值不可比。
target-with-classes = { $target }（类别为{ $classes }）

conclusions = 结论
claim-reversed = { $direction ->
    [positive] <b>{ $feature }</b>：关联的方向反转，现为正向。
    [negative] <b>{ $feature }</b>：关联的方向反转，现为负向。
   *[mixed] <b>{ $feature }</b>：关联的方向反转。
  }
claim-new = { $direction ->
    [positive] <b>{ $feature }</b>：现认定有关联（正向）。
    [negative] <b>{ $feature }</b>：现认定有关联（负向）。
   *[mixed] <b>{ $feature }</b>：现认定有关联。
  }
claim-withdrawn = <b>{ $feature }</b>：不再认定有关联。
claim-left_out = <b>{ $feature }</b>：原先认定有关联，现已不在模型中。
claim-reshaped = <b>{ $feature }</b>：原描述为{ $old }，现描述为{ $new }。
shape-slope = 直线关系
shape-curve = 曲线关系
shape-doubling = 对数曲线关系
shape-interaction = 交互作用
shape-levels = 水平间的差异
shape-unit = 变异占比
shape-identity = 恒等式的一部分
recommended = 推荐模型由{ $old }变为<b>{ $new }</b>。
check = <b>{ $check }</b>检查：原为“{ $old }”，现为“{ $new }”。
check-of-features = <b>{ $check }</b>检查：原为“{ $old }”，现为“{ $new }”（{ $features }）。
none-flipped = { $same_target ->
    [yes] 所报告的关联、检查结果和推荐模型均未改变。
   *[no] 检查结果和推荐模型均未改变。
  }

## The model that page one describes.

reported = 最终模型
one-unchosen = 其中一份报告出自旧版本，该版本不挑选最终模型，关联取自另一个模型。仅此一点就可能造成差异。
family = <b>分布族已改变</b>，由{ $old }变为{ $new }。
family-name = { $family ->
    [gaussian] 正态分布（最小二乘）
    [binomial] 二项分布
    [multinomial] 多项分布
    [poisson] 泊松分布
    [cox] Cox 回归
    [negbin] 负二项分布
   *[other] { $family }
  }
decision-added = 新采用：{ $what }。
decision-removed = 不再采用：{ $what }。
decision = { $kind ->
    [frequency] 以{ $subjects }为每行的例数
    [survival] 以{ $subjects }为随访记录
    [duplicates] 剔除重复行
    [trials] 对成功次数占试验次数（{ $subjects }）的比例建模
    [failures] 以{ $subjects }为失败次数
    [exposure] 以{ $subjects }为暴露量
    [leak] 不纳入由因变量算出的{ $subjects }
    [unit] 按{ $subjects }聚类的标准误
    [labels] 将{ $subjects }视为编号而不纳入
    [codes] 将{ $subjects }作为分类变量
    [family] 另一分布族（{ $subjects }）
    [logs] 对{ $subjects }作变换
    [random] 为{ $subjects }设随机效应
    [absorb] 在同一{ $subjects }内部比较
    [outliers] 剔除离群点（数据行号：{ $subjects }）
    [curve] { $subjects }的曲线项或交互项
    [time] 考虑时间顺序的标准误
    [twins] 不纳入与其他自变量重复的{ $subjects }
    [nested] 不控制{ $subjects }
    [redundant] 因冗余而不纳入{ $subjects }
    [thin_levels] 因水平过多而不控制{ $subjects }
    [firth] 对分离的类别采用 Firth 估计
    [fill] 以典型值填补{ $subjects }的缺失值
    [gaps_as_level] 将{ $subjects }的缺失值作为一个水平
    [gappy] 因缺失值而不纳入{ $subjects }
    [impute] 插补{ $subjects }的缺失值
    [piles] 单独处理{ $subjects }中远离其余取值的值
    [odd_values] 剔除异常取值（数据行号：{ $subjects }）
   *[other] { $kind }
  }
same-model = 其分布族、所作处理和所含的项都相同。
other-scale = 其估计值的尺度不同，不作并列比较。
moved = 两个模型共有的{ $count }个估计值中，有{ $moved }个发生了变化。

## Data and settings.

inputs = 数据与设置
data = { $changed ->
    [yes] 数据有变。
   *[no] 数据相同。
  }
data-in-other-file = { $changed ->
    [yes] 数据有变（原为{ $old }，现为{ $new }）。
   *[no] 数据相同（原为{ $old }，现为{ $new }）。
  }
data-frame = DataFrame
count-rows_read = 读入行数：原为{ $old }，现为{ $new }。
count-rows_used = 使用行数：原为{ $old }，现为{ $new }。
column = 列“{ $name }”：原为{ $old }，现为{ $new }。
role-target = 因变量
role-numeric = 数值变量
role-categorical = 分类变量
role-group = 分组变量
role-time = 时间变量
role-event = 事件
role-entry = 起点
role-hazard_strata = 分层
role-weights = 权重
role-exposure = 暴露量
role-trials = 试验次数
role-failures = 失败次数
role-survey_weights = 抽样权重
role-strata = 分层
role-frequency = 频数
role-random = 随机效应
role-absorbed = 固定效应
role-excluded = 未纳入
role-absent = 不存在
more-columns = 另有{ $count }列发生了变化。
setting = 设置{ $name }：原为{ $old }；现为{ $new }。
not-set = 未设置
terms-added = 新增的项：{ $terms }。
terms-removed = 去掉的项：{ $terms }。
version = { $name }的版本：原为{ $old }，现为{ $new }。

## Estimates.

estimates = 估计值
estimates-reported = 最终模型的估计值
estimates-plain = 初始模型的估计值
all-terms = 两个模型共有的项及其置信区间，按变动由大到小排列。
some-terms = 两个模型共有的项及其置信区间，按变动由大到小排列（{ $count }项中的{ $shown }项）。
shift-unit = 变动以原标准误为单位。
errors = <b>标准误的类型已改变</b>，由{ $old }变为{ $new }，仅此一点就会使置信区间不同。
errors-by = { $errors }（按{ $column }）
other-meaning = 增减某一项会改变其他项的含义。
with-interval = { $value }（{ $low }～{ $high }）
term = 项
old = 原
new = 现
shift = 变动
figure = 前后两次的估计值及其置信区间。修改的影响很小时，前后两个结果应基本对齐。
axis = 估计值（以原标准误为单位）

## Prediction.

prediction = 预测
scores = 交叉验证的{ $metric }，所用的行和各折的划分相同。
model = 模型
no-scores = 没有可比较的验证指标。
other-target = 两份报告的因变量不同，评价指标不可比，未予显示。
error-name = { $loss ->
    [log_loss] 对数损失
   *[mse] 均方根误差
  }
accuracy-worse = <b>预测效果明显变差：</b>验证数据上的{ $metric }从{ $old }升至{ $new }。
accuracy-better = <b>预测效果明显变好：</b>验证数据上的{ $metric }从{ $old }降至{ $new }。
accuracy-unclear = <b>预测效果可能变差：</b>验证数据上的{ $metric }从{ $old }升至{ $new }，但可能出于偶然。
rows-differ = 两份报告所用的行不同，指标各自基于本报告的数据。
own-scores = { $same_rows ->
    [yes] 用于预测的模型在同一批验证数据上的表现。
   *[no] 用于预测的模型在各自验证数据上的表现。两份报告的行、权重或各折的划分不同。
  }
scored-on = 评估方式
part = { $part ->
    [test] 测试集
   *[cv] 交叉验证
  }
loss-ratio = { $loss ->
    [log_loss] 对数损失
   *[mse] 均方误差
  }是原来的{ $ratio }倍{ $bounded ->
    [yes] （95% 置信区间为{ $low }至{ $high }）。
   *[no] 。
  }
other-measure = 这些指标不可比：两者的权重或规模不同，或没有置信区间。

## The effect.

effect = 效应
effect-changed = <b>关于{ $features }的结论已改变。</b>
effect-same = 结论相同：原来明显的结果仍然明显，也没有新增明显的结果。
effect-other-question = 两份报告所作的比较不完全相同。
effect-measure = 各{ $new }及其置信区间。
effect-measures = 原来的{ $old }和现在的{ $new }及其置信区间。
comparison = 比较
effect-within = { $name }（{ $by }为“{ $given }”时）
effect-difference = { $name }（{ $by }：“{ $given }”对“{ $baseline }”）
effect-absent = 未要求
effect-tested = { $estimate }，{ $p_value }

## Several formulas.

specifications = 模型并列比较
formula-added = 新增：<code>{ $formula }</code>。
formula-removed = 去掉：<code>{ $formula }</code>。
formula-moved = 有变：<code>{ $formula }</code>。
moved-most = { $count ->
    [one] 有一个估计值变动：{ $term }由{ $old }变为{ $new }。
   *[other] 有{ $count }个估计值变动，其中{ $term }由{ $old }变为{ $new }。
  }
nested-test = 与前一个模型相比，检验结果原为{ $old }，现为{ $new }。
test-flipped = <code>{ $formula }</code>与前一个模型比较的检验结论已改变。
