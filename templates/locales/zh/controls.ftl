### The controls of the options. An option without a label here shows its name and its line of --help.

## The target.

label-target = 因变量
label-task = 因变量的类型
choice-task-regression = 数值
choice-task-classification = 类别
label-order = 水平的顺序
hint-order = 从低到高，用半角逗号分隔，如“尺码=S,M,L”
label-weights = 精度权重
label-exposure = 规模
label-trials = 总数
label-failures = 失败次数
hint-failures = 记录另一种结果次数的列
label-frequency = 频数
label-survey_weights = 抽样权重
label-family = 模型类型
choice-family-gaussian = 最小二乘
label-firth = 类别完全分离时使用 Firth 估计

## The features.

label-features = 只用这些自变量
label-exclude = 不纳入
label-categorical = 类别
label-reference = 参照水平
hint-reference = 其他水平与之比较，如“区域=城北”
label-effect = 关注的效应
label-by = 亚组
hint-by = 在此列的每个水平内分别估计效应
label-formula = 公式
hint-formula = 代替因变量和自变量，如“log(价格) ~ 面积 * 区域”。多个公式会并列比较
label-degree = 数值自变量的最高次数
label-intercept = 包含截距

## Units, time and events.

label-absorb = 固定效应
label-random = 随机效应
hint-random = 列名，或形如 (1 + x | unit) 的项
label-event = 事件
label-event_level = 表示事件的取值
label-entry = 起始时间
label-group = 单位
label-time = 时间
label-strata = 分层

## The rows.

label-subset = 只分析这些行
hint-subset = 列名及其水平，如“性别=女”
label-drop_rows = 要剔除的行
hint-drop_rows = 行号从 1 开始，与“数据预览”一致
label-drop_duplicates = 完全相同的行只保留第一行
label-missing = 含缺失值的行
choice-missing-auto = 必要时保留
choice-missing-complete = 剔除
choice-missing-impute = 插补
label-gaps_as_level = 留空表示“不适用”的列
hint-gaps_as_level = 这些列中的空白表示“无”或“不适用”
label-fill = 要填补缺失的列
hint-fill = 用中位数或最常见的水平填补

## Predictions.

label-purpose = 分析目的
choice-purpose-explain = 解释
choice-purpose-predict = 预测
choice-purpose-both = 两者兼顾
label-models = 要比较的模型
choice-models-default = 常用模型
choice-models-all = 全部
label-use = 用于预测的模型
label-threshold = 判为阳性的概率阈值
label-segments = 按此列分组评估
label-horizon = 预测期数
label-survival_time = 给出生存概率的时点
label-max_degree = 过拟合曲线的最高次数
label-alpha = 惩罚系数
label-l1_ratio = 弹性网络中 Lasso 的比例
label-learning_rate = 学习率
label-epochs = 梯度下降的轮数
label-batch_size = 每批的行数
label-schedule = 学习率的变化方式
choice-schedule-constant = 恒定
choice-schedule-invscaling = 递减
label-test_size = 测试集比例
label-folds = 交叉验证折数
label-seed = 随机种子

## Decisions.

label-plain = 不作自动处理，只按我的设置分析
label-skip = 不作以下处理
choice-skip-gaps_as_level = 把留空当作一个水平
choice-skip-gappy = 不纳入缺失过多的列
choice-skip-frequency = 识别频数列
choice-skip-trials = 识别总数列
choice-skip-failures = 识别成功与失败次数
choice-skip-leak = 不纳入泄露因变量的列
choice-skip-twins = 不纳入重复的列
choice-skip-duplicates = 剔除重复行
choice-skip-unit = 识别对应多行的单位
choice-skip-exposure = 识别计数对应的规模
choice-skip-codes = 把代码当作类别
choice-skip-impute = 插补缺失值
choice-skip-fill = 填补少量缺失值
choice-skip-survival = 识别随访记录
choice-skip-firth = 使用 Firth 估计
choice-skip-nested = 不纳入相互重叠的列
choice-skip-thin_levels = 不纳入水平过细的列
choice-skip-redundant = 不纳入冗余的自变量
choice-skip-family = 按因变量的特点选择模型
choice-skip-odd_values = 剔除录入错误的行
choice-skip-piles = 单独处理远离其余取值的值
choice-skip-logs = 取对数
choice-skip-absorb = 在单位内部比较
choice-skip-outliers = 剔除离群点
choice-skip-curve = 加入曲线和交互项
choice-skip-time = 考虑时间顺序
choice-skip-random = 为单位设随机效应
label-errors = 标准误
choice-errors-auto = 必要时用稳健标准误
choice-errors-classical = 经典
choice-errors-robust = 稳健
label-level = 置信水平

## Reading.

label-header = 首行是列名
label-sheet = 工作表
label-encoding = 编码
choice-encoding-utf-8 = Unicode（UTF-8）
choice-encoding-utf-16 = Unicode（UTF-16）
choice-encoding-gb18030 = 简体中文（GBK）
choice-encoding-big5 = 繁体中文（Big5）
choice-encoding-cp932 = 日文（Shift-JIS）
choice-encoding-cp949 = 韩文（cp949）
choice-encoding-cp1252 = 西欧（cp1252）
choice-encoding-cp1250 = 中欧（cp1250）
choice-encoding-cp1251 = 西里尔文（cp1251）
choice-encoding-cp1253 = 希腊文（cp1253）
choice-encoding-cp1254 = 土耳其文（cp1254）
label-decimal = 小数点
choice-decimal-point = 句点：1,234.5
choice-decimal-comma = 逗号：1.234,5
label-date_order = 日期顺序
choice-date_order-dmy = 日在前
choice-date_order-mdy = 月在前
label-na_values = 表示缺失的值
hint-na_values = 如“-999”；只用于一列时写“年龄=-999”
label-keep_values = 形似缺失代码的真实值
hint-keep_values = 列名及其取值，如“年龄=99”

## The report.

label-labels = 报告中显示的名称
hint-labels = 如“sbp=收缩压”
label-describe = 基线特征表中另列的列
label-title = 标题
label-author = 作者
label-date = 日期
label-digits = 表中的有效数字位数
label-lang = 语言
label-paper = 纸张
choice-paper-a4 = A4
choice-paper-letter = 美式信纸
