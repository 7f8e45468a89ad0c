"""What columns tend to be called, in English and Chinese. A name only adds to the evidence of the values."""

import re
from dataclasses import dataclass

from regreport.spec.names import words_of

# These words say how something is counted, not what it is.
_FILLERS = {"n", "no", "nr", "num", "number", "of", "the", "total", "tot", "#", "id", "code", "in", "at"}


@dataclass(frozen=True)
class Names:
    # The English pattern matches a whole word, and the Chinese one any part of a name.
    english: str
    chinese: str

    def occur_in(self, name: str) -> bool:
        words = words_of(name)
        is_english = any(re.fullmatch(self.english, word) for word in (*words, "".join(words)))
        return is_english or bool(re.search(self.chinese, name))

    def are_all_of(self, name: str) -> bool:
        """Return whether the name has only these words and fillers, as `n_patients` does but not `patients_per_bed`."""
        words = [word for word in words_of(name) if not word.isdigit()]
        telling = [word for word in words if word not in _FILLERS] or words
        return bool(telling) and all(
            re.fullmatch(f"{self.english}|.{{0,2}}(?:{self.chinese})", word) for word in telling
        )


def telling_words(name: str) -> list[str]:
    return [word for word in words_of(name) if word not in _FILLERS]


FREQUENCY = Names(r"freq|frequency|counts?|n", "频数|频次|人数")
TRIALS = Names(
    r"n|number|total|trials?|size|tested|attempts?|sampled?|denominator", "总数|总人数|试验次数|样本量|检测数"
)
EXPOSURE = Names(r"pop|population|exposure|pyears?|personyears|atrisk|offset", "人口|人年|暴露")
SHARE = Names(r"%|percent(age|ile)?|pct|perc|share|prop(ortion)?|fraction", "%|百分|比例|占比|率")
CHANGE = Names(
    r"changes?|chg|delta|diff(erence)?|gain(ed)?|loss|lost|growth|(in|de)crease|improvement|reduction"
    r"|disc(ount)?|savings?|markdown|off",
    "变化|增量|差值|折扣|优惠",
)
# Each pair names successes and failures, in either order.
OPPOSITES = (
    (Names(r"n?cases?", "病例"), Names(r"n?controls?", "对照")),
    (
        Names(r"n?success(es)?|n?pass(ed|es)?|hits?|correct|right", "成功|合格"),
        Names(r"n?fail(ed|ures?|s)?|miss(es|ed)?|incorrect|wrong", "失败|不合格"),
    ),
    (Names(r"dead|deaths?|died", "死亡"), Names(r"alive|surviv(ed|ors?)", "存活")),
    (Names(r"wins?|won", "胜"), Names(r"loss(es)?|lost", "负")),
)
UNIT = Names(
    r"subj(ect)?|patient|participant|person|individual|respondent|child|student|worker|household|family|animal|litter"
    r"|plant|plot|firm|company|store|school|class(room)?|teacher|hospital|clinic|cent(er|re)|state|country|county|city"
    r"|province|village|unit|cluster|pair|id|player",
    "编号|受试者|患者|个体|企业|公司|省份|城市|国家|学校|医院",
)
BLOCK = Names(r"block|rep|replicate|replication", "区组|重复")
CODE = Names(
    r"race|ethnicity|origin|region|district|zone|location|site|block|batch|group|arm|treatment|method|condition|type"
    r"|category|variety|species|colou?r|brand|product|department|industry|sector|occupation|religion|marital|season"
    r"|transect|quadrat|channel|route|breed|strain",
    "类型|类别|地区|区域|组别|分组|区组|品种|民族|行业|职业|代码",
)
# These kinds and places recur in new rows, unlike the individuals of a study.
KIND = Names(
    r"species|breed|variety|type|category|brand|model|genre|area|zone|region|origin|destination",
    "品种|类型|类别|品牌|区域",
)
OCCASION = Names(
    r"t|time|years?|yr|months?|weeks?|days?|hours?|minutes?|date|period|wave|visit|occasion|session|trial|quarter|age|round",
    "时间|年份|年度|月份|日期|期数|年龄",
)
FOLLOW_UP = Names(r"[a-z]?times?|futime|(surv(ival)?|follow(up)?|os|pfs|dfs|rfs)(time)?", "生存|随访")
DURATION = Names(rf"{FOLLOW_UP.english}|t|days|weeks?|months|years|duration|tenure|lifetime", "生存期|时间")
# A hospital stay is not censored by death, which ends it.
STAY = Names(r"stay|los", "住院")
CENSORING_FLAG = Names(r"cens|censor(ed|ing)?|events?", "删失|结局事件")
CENSORED = Names(r"censored|alive|survived", "删失|存活")
ENTRY = Names(r"t?start|entry|enter(ed)?|begin", "起始|开始|入组")
# Textbooks write a follow-up as (t, δ).
EVENT_FLAG = Names(
    r"status|delta|dead|death|died|relapsed?|recur(red|rence)?|fail(ed|ure)?|churn(ed)?", "状态|死亡|复发|结局"
)
# These four match the names of levels, not of columns.
OUTCOME = Names(
    r"yes|true|dead|died|death|deceased|alive|living|cens(ored)?|event|failed|relapsed?", "是|死亡|存活|删失"
)
EVENT_LEVEL = Names(r"y|yes|true|dead|died|death|deceased|event|fail(ed|ure)?|relapsed?", "是|死亡|复发")
NO_EVENT_LEVEL = Names(r"n|no|not|none|false|alive|living|survived|cens(ored)?|free", "否|无|未|存活|删失")
CONTROL = Names(
    r"controls?|cont|ctr?l|placebo|sham|none|never|no|untreated|unexposed|usual|standard|care|baseline|before|pre",
    "对照|对照组|安慰剂|之前|干预前|基线",
)
TREATMENT = Names(
    r"treat(ment|ed)?|trt|arm|intervention|therapy|drug|dose|condition|variant", "处理|干预|疗法|剂量|组别"
)
SAMPLING_WEIGHT = Names(
    r"(survey|sampl(e|ing)|samp|person|per|final|fnl|design|household|hh|p)(weights?|wgt|wt)", "抽样权重|权数|样本权重"
)
WEIGHT = Names(r"weights?|wgt|wt", "权重")
DESIGN = Names(r"strat(um|a)|psu", "分层|抽样单元")
EARLIER = Names(
    r"initial|base(line)?|pre|before|start(ing)?|original|prev(ious)?|prior|last|lag", "初始|基线|之前|原价|上期"
)
PERIOD = Names(
    r"pre|post|before|after|baseline|period|time|year|quarter|month|week|wave|phase", "之前|之后|前后|时期|年份"
)
