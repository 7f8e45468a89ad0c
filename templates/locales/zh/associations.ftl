### What the target is associated with. Each association is worded in claims.ftl.

identity-exact = { $is_rounded ->
    [yes] 除舍入误差外，<b>{ $subject }恰好等于{ $formula }</b>。
   *[no] <b>{ $subject }恰好等于{ $formula }</b>。
}
identity-mostly = { $extent ->
    [nearly] 在 99% 以上的行中，<b>{ $subject }等于{ $formula }</b>。
    [most] 在{ $share }的行中，<b>{ $subject }等于{ $formula }</b>。
   *[some] 在{ $share }的行中，<b>{ $subject }等于{ $formula }</b>，其余各行则不相等。
}
identity-about = <b>{ $subject }几乎等于{ $formula }</b>。
identity-parts = { $extent ->
    [nearly] <b>{ $subject }约等于{ $formula }</b>，这几项合计占其 99% 以上。
   *[other] <b>{ $subject }约等于{ $formula }</b>，这几项合计占其{ $share }。
}
identity-between = { $extent ->
    [all] <b>{ $subject }总是介于{ $columns }之间</b>。
   *[other] <b>{ $subject }几乎总是介于{ $columns }之间</b>。
}
identity-rule = { $extent ->
    [all] <b>当且仅当{ $formula }时，{ $subject }为{ $level }</b>。
    [nearly] <b>{ $formula }时，{ $subject }为{ $level }</b>，否则不是；99% 以上的行符合这一规则。
   *[other] <b>{ $formula }时，{ $subject }为{ $level }</b>，否则不是；{ $share }的行符合这一规则。
}
derived = { $columns }会直接泄露{ $target }，却不能解释它，因此未纳入。
identity-bands = <b>{ $subject }恰好是{ $formula }以{ $edges }为界分段的结果</b>。
identity-leading = 其中{ $term }对{ $target }的变异贡献最大。

introduction = { $is_firth ->
    [yes] { $basis }。所给区间均为{ $level }置信区间，基于{ $errors }标准误和 Firth 估计。
   *[no] { $basis }。所给区间均为{ $level }置信区间，基于{ $errors }标准误。
  }
adjusted = 各项结论均控制了其他自变量{ $is_ranked ->
    [yes] ，按由强到弱排列
   *[no] {""}
  }
mostly-adjusted = 除另有说明外，均已控制其他自变量
each-alone = 控制其他自变量后无法确定任何一项的关联强弱，因此各项均为单因素分析的结果
introduction-without-fit = 各自变量无法放入同一个模型，因此逐个作单因素分析，各用该变量未缺失的行。所给区间均为{ $level }置信区间。
unadjusted = { $is_all ->
    [yes] 结论基于全部{ $rows }
   *[no] 结论基于所用的{ $rows }
  }
without-outliers = 结论基于剔除离群点后的{ $rows }
within = { $has_others ->
    [yes] 各项结论均为同一{ $units }内的比较，并控制了其他自变量
   *[no] 各项结论均为同一{ $units }内的比较
  }{ $all ->
    [yes] {""}
   *[no] （另有说明的除外）
  }

## Before the list: a level in which an outcome never occurs.

without-events = <b>{ $feature }</b>为{ $levels }时（{ $rows }），{ $target }恒为 0。
without-failures = <b>{ $feature }</b>为{ $levels }时（{ $rows }），每次试验都计入{ $target }。
without-shortfall = <b>{ $feature }</b>为{ $levels }时（{ $rows }），{ $target }始终处于上限。
without-class = <b>{ $feature }</b>为{ $levels }时（{ $rows }），{ $target }从未取“{ $of_class }”。
separating = <b>{ $features }</b>{ $count ->
    [1] {""}
   *[other] 共同
  }{ $outcome ->
    [classes] 使{ $target }的各类别在现有数据中完全或部分分离
    [trials] 把{ $target }全无成功或全部成功的一些行与其余各行分离
    [shares] 把{ $target }处于取值范围端点的一些行与其余各行分离
   *[counts] 把{ $target }恒为 0 的一些行与其余各行分离
  }，因此关联强弱得不到有限的估计值。请核实这是否由变量的定义所致。

## After the list.

averages = 更灵活的模型预测得更好，因此以上结果宜视为平均情形。
also = 此外，{ $features }也有关联。
without-companions = 若{ $columns }本身也是结果变量、不应加以控制，则以下因素更为突出：
unsized = 有关联，但无法用一个数值概括：{ $features }。
also-between_units = { $features }只在兼作不同{ $unit }之间的比较时才有关联，因此未控制{ $unit }。
also-alone = { $features }在单因素分析中有关联（未调整）。
tentative = { $features }也有些迹象，但较弱；自变量这么多，可能只是巧合。
explained-away = { $features }单独看有关联，但在上述结果之外几乎没有新的信息。
swept = { $features }在同一{ $units }内没有变异，本模型无法对其作出判断。
too-weak = 控制其余变量后，{ $features }有关联的证据不足，尚不能下结论。
others-too-weak = 控制上述变量后，其他自变量有关联的证据不足，尚不能下结论。

## In place of the list.

not-estimable = { $follows ->
    [yes] 所有系数均无法估计，因此不报告其他关联。
   *[no] 所有系数均无法估计，因此不报告任何关联。
  }
no-other = 不报告其他关联。
no-other-established = 现有数据不能确认其余各列与它有关联。
all-withheld = 不报告任何关联。
none-established = { $has_several ->
    [yes] 列数这么多，各列的表现都可以用巧合解释。
   *[no] 看到的规律可以用巧合解释。
  }
only-together = 各列合在一起确实含有信息，但无法归于其中任何一列。
more-on = <b>{ $feature }</b>：{ $details }
without-other-class = <b>{ $feature }</b>为{ $levels }时（{ $rows }），{ $target }总是“{ $of_class }”。
