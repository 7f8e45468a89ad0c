### How each descent solver fared.

purpose = 各种下降算法是求最小二乘解的其他途径，在标准化后的自变量上进行。
diverged = { $solver }在学习率为{ $rate }时发散，没有结果；请降低学习率，或不指定学习率。
converged = { $solver }经{ $epochs }轮迭代收敛（{ $settings }）。
not-converged = { $solver }经{ $epochs }轮迭代仍未收敛（{ $settings }）。

## Several learning rates.

rates-tried = 在训练集上用{ $solver }逐一尝试了各学习率；参与评估的是第一个，即{ $first }。
epochs = { $count }轮
rate-converges = 学习率为{ $rate }时，经{ $epochs }收敛。
rate-crawls = { $converged ->
    [yes] 学习率为{ $rate }时收敛过慢：步长太小，需要{ $epochs }。
   *[no] 学习率为{ $rate }时收敛过慢：步长太小，经{ $epochs }仍未收敛。
  }
rate-overshoots = { $converged ->
    [yes] 学习率为{ $rate }时出现振荡：在最小值附近来回跳动，需要{ $epochs }。
   *[no] 学习率为{ $rate }时出现振荡：经{ $epochs }仍在最小值附近来回跳动。
  }
rate-closest = 学习率为{ $rate }时最接近最小值，但经{ $epochs }仍未收敛。
rate-diverges = 学习率为{ $rate }时发散：步长太大，损失不降反升。

## A solver's settings.

rate = 学习率{ $rate }
falling = 逐渐衰减
momentum = 动量{ $momentum }
batches = 每批{ $size }行

## Captions.

loss = 损失超出精确最小值的部分占初始时的比例，应持续下降。
loss-and-coefficients = 左：损失超出精确最小值的部分占初始时的比例，应持续下降。右：最大的几个系数，应稳定在精确解（点线）上。
rates = 各学习率下，损失超出精确最小值的部分占初始时的比例。学习率合适时曲线陡降，过低时几乎水平，过高时上升。
