### Page one's frame and findings. See also headline.ftl, verdict.ftl, answer.ftl, scores.ftl and assumptions.ftl.

standing-for = 代表{ $cases }
weighted = 按{ $column }加权
outliers-drawn = 黑点为离群点，未参与拟合。
answer = <b>{ $answer }</b>
all-rows = 全部{ $used }行
some-rows = { $read }行中的{ $used }行
findings = 与{ $target }有关的因素{ $is_adjusted ->
    [yes] （其他条件相同）
   *[no] {""}
  }
survival = 本报告不给出结论。Cox 回归能处理提前结束的随访：请用<code>--target</code>指定时间，用<code>--event</code>指定事件。
smaller = 有关联的还有{ $features }。
runners-up = 与{ $target }有关的其他因素
runner-up = <b>{ $feature }</b>：{ $means }
basis-adjusted = 其他条件相同
basis-alone = 单独来看
basis-between-units = 不同{ $unit }之间
basis-explained-away = 单独来看；几乎没有新的信息
basis-follows = 单独来看；与{ $leader }相伴
basis-beside = 同时控制{ $leader }
basis-reversed = 调整前方向相反
basis-weakened = 其他条件相同；单独来看更明确
basis-tentative = 其他条件相同；可能只是巧合
no-cause = 以上只是关联，未必是因果。
average = { $target }的平均值
chance = “{ $event }”的概率
point = { $at }是{ $mean }
points = { $is_long ->
    [yes] { $first }；{ $last }
   *[no] { $first }，{ $last }
  }
means = { $average }：{ $points }。
difference = { $feature }：{ $end }，{ $subject }比{ $start }{ $is_higher ->
    [yes] 高
   *[no] 低
  }{ $amount }
turns = { $feature }：{ $at }{ $subject }{ $is_peak ->
    [yes] 最高
   *[no] 最低
  }
interval = 差值的可能范围（{ $level }）：{ $low }～{ $high }{ $is_share ->
    [yes] 个百分点。
   *[no] 。
  }
sizes = 各项差值及可能范围（{ $level }）：{ $sizes }。
alone = { $feature }这一项未控制其他因素。
mainly = { $feature }：差别主要在{ $partner }为{ $given }时
depends = { $feature }：{ $partner }为{ $given }时差别最大
means-in-subgroup = { $partner }为{ $given }时，{ $average }：{ $points }。
other-subgroup = { $partner }为{ $given }时，则分别是{ $first }和{ $second }。
unit = { $feature }：可解释{ $share }的差异
wavers = { $feature }：{ $subject }有升有降，介于{ $low }和{ $high }之间
unit-constant = 同一{ $feature }的各行，{ $target }都是同一个值
the-chance = 概率
the-share = 比例
the-rate = 发生率
key = 图中蓝色为估计值及其可能范围，灰色为原始数据。
picked = 其{ $count }个取值中，除少见的以外，最高和最低的都已列出。
span = 从{ $low }到{ $high }，因{ $unit }而异
other-levels = 其余取值的原始平均值：{ $points }。
unproven = 未见{ $features }带来明显差别。
raw-heading = { $heading }（原始数据）
